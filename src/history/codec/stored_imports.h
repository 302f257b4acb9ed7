// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"
#include "history/codec/stored_fields.h"

/// The field numbers of what an import keeps for the next one. See stored_fields.h for the rules.
namespace toroid::stored {

void fields(auto& field, Is<JobRecord> auto& run)
{
    field(1, run.id);
    field(2, run.name);
    field(3, run.user);
    field(4, run.account);
    field(5, run.partition);
    field(6, run.comment);
    field(7, run.state);
    field(8, run.exitCode);
    field(9, run.submitted);
    field(10, run.started);
    field(11, run.ended);
    field(12, run.timeLimit);
    field(13, run.computeNodes);
    field(14, run.cpus);
    field(15, run.nodeList);
    field(16, run.connections);
    field(17, run.backfilled);
    field(18, run.details);
}

void fields(auto& field, Is<ResourceAmounts> auto& amounts)
{
    field(1, amounts.cpus);
    field(2, amounts.memoryMb);
    field(3, amounts.gres);
}

void fields(auto& field, Is<NodePeak> auto& node)
{
    field(1, node.name);
    field(2, node.peak);
    field(3, node.features);
}

void fields(auto& field, Is<PartitionTotals> auto& partition)
{
    field(1, partition.name);
    field(2, partition.runCount);
    field(3, partition.nodes);
}

void fields(auto& field, Is<CpuCounting> auto& counting)
{
    field(1, counting.cpusPerNode);
    field(2, counting.sharesNodes);
}

void fields(auto& field, Is<RunTotals> auto& totals)
{
    field(1, totals.until);
    field(2, totals.runCount);
    field(3, totals.clusters);
    field(4, totals.runsOnUnknownNodes);
    field(5, totals.unknownNodeList);
    field(6, totals.hasNodeLists);
    field(7, totals.hasMemory);
    field(8, totals.gresKinds);
    field(9, totals.partitions);
    field(10, totals.nodes);
    field(11, totals.mostNodes);
    field(12, totals.mostCpusPerNode);
    field(13, totals.cpuDivisor);
    field(14, totals.counting);
    field(15, totals.peak);
    field(16, totals.largestShare);
}

void fields(auto& field, Is<MemoryDemand> auto& demand)
{
    field(1, demand.memoryPerNodeMb);
    field(2, demand.nodes);
}

void fields(auto& field, Is<NodeSizeDemands> auto& demands)
{
    field(1, demands.cpusByNode);
    field(2, demands.memory);
    field(3, demands.usesCpusOfFirstNode);
}

void fields(auto& field, Is<PastNodeEvent> auto& event)
{
    field(1, event.node);
    field(2, event.span);
    field(3, event.status);
}

void fields(auto& field, Is<PastReservation> auto& reservation)
{
    field(1, reservation.name);
    field(2, reservation.span);
    field(3, reservation.nodeList);
    field(4, reservation.cpus);
    field(5, reservation.isMaintenance);
}

void fields(auto& field, Is<MachineLog> auto& log)
{
    field(1, log.nodeEvents);
    field(2, log.reservations);
}

void fields(auto& field, Is<ImportState> auto& state)
{
    field(1, state.generation);
    field(2, state.runCount);
    field(3, state.unfinishedRuns);
    field(4, state.demands);
    field(5, state.machineLog);
}

} // namespace toroid::stored
