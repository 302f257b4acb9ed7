// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <concepts>

/// The number under which each member, and each kind of command and fact, is stored. Together with the values of
/// the enumerations, this is the file format: a number is never changed or used again. A member that a file lacks
/// keeps its default, so adding one needs no migration.
namespace toroid::stored {

/// Lets one list serve both writing a const object and reading into a mutable one.
template <class T, class Stored>
concept Is = std::same_as<std::remove_const_t<T>, Stored>;

template <class T>
constexpr std::type_identity<T> kind;

void fields(auto& field, Is<Resources> auto& resources)
{
    field(1, resources.nodes);
    field(2, resources.cables);
    field(3, resources.nodeCount);
}

void fields(auto& field, Is<JobSize> auto& size)
{
    field(1, size.nodes);
    field(2, size.computeNodes);
    field(3, size.cpus);
}

void fields(auto& field, Is<Allocation> auto& allocation)
{
    field(1, allocation.resources);
    field(2, allocation.size);
    field(3, allocation.connections);
}

void fields(auto& field, Is<NodeStatus> auto& status)
{
    field(1, status.down);
    field(2, status.drain);
    field(3, status.future);
    field(4, status.reason);
    field(5, status.setBy);
    field(6, status.since);
}

void fields(auto& field, Is<NodeConfig> auto& node)
{
    field(1, node.name);
    field(2, node.cpus);
    field(3, node.sockets);
    field(4, node.coresPerSocket);
    field(5, node.threadsPerCore);
    field(6, node.memoryMb);
    field(7, node.weight);
    field(8, node.features);
}

template <class T>
    requires Is<T, Partition> || Is<T, PartitionSettings>
void fields(auto& field, T& partition)
{
    if constexpr (Is<T, Partition>)
        field(1, partition.name);
    field(2, partition.nodes);
    field(3, partition.state);
    field(4, partition.isDefault);
    field(5, partition.hidden);
    field(6, partition.maxTime);
    field(7, partition.defaultTime);
    field(8, partition.minNodes);
    field(9, partition.maxNodes);
    field(10, partition.priorityTier);
}

void fields(auto& field, Is<SchedulerConfig> auto& scheduler)
{
    field(1, scheduler.policy);
    field(2, scheduler.backfill);
    field(3, scheduler.defer);
    field(4, scheduler.quickDepth);
    field(5, scheduler.mainInterval);
    field(6, scheduler.mainMaxStarts);
    field(7, scheduler.backfillInterval);
    field(8, scheduler.backfillWindow);
    field(9, scheduler.backfillResolution);
    field(10, scheduler.backfillDepth);
    field(11, scheduler.backfillMaxStarts);
}

void fields(auto& field, Is<TorusConfig> auto& torus)
{
    field(1, torus.shape.size);
    field(2, torus.computeNodesPerMidplane);
    field(3, torus.computeNodesPerBoard);
    field(4, torus.ioNodesPerMidplane);
    field(5, torus.defaultConnections);
    field(6, torus.denyPassthrough);
    field(7, torus.mloaderImage);
}

void fields(auto& field, Is<ConfigFile> auto& file)
{
    field(1, file.path);
    field(2, file.text);
}

template <class T>
    requires Is<T, InitialStatus> || Is<T, NodesChanged>
void fields(auto& field, T& change)
{
    field(1, change.nodes);
    field(2, change.status);
}

void fields(auto& field, Is<ClusterConfig> auto& config)
{
    field(1, config.name);
    field(2, config.slurmUser);
    field(3, config.firstJobId);
    field(4, config.maxJobCount);
    field(5, config.minJobAge);
    field(6, config.enforcePartitionLimits);
    field(7, config.scheduler);
    field(8, config.nodes);
    field(9, config.initialStatuses);
    field(10, config.partitions);
    field(11, config.torus);
    field(12, config.files);
}

void fields(auto& field, Is<JobRequest> auto& request)
{
    field(1, request.name);
    field(2, request.user);
    field(3, request.account);
    field(4, request.partition);
    field(5, request.comment);
    field(6, request.script);
    field(7, request.workDirectory);
    field(8, request.outputPattern);
    field(9, request.errorPattern);
    field(10, request.minNodes);
    field(11, request.maxNodes);
    field(12, request.tasks);
    field(13, request.tasksPerNode);
    field(14, request.cpusPerTask);
    field(15, request.overcommit);
    field(16, request.memoryPerNodeMb);
    field(17, request.memoryPerCpuMb);
    field(18, request.requiredNodes);
    field(19, request.excludedNodes);
    field(20, request.geometry);
    field(21, request.rotate);
    field(22, request.connections);
    field(23, request.timeLimit);
    field(24, request.begin);
    field(25, request.hold);
    field(26, request.requeue);
    field(27, request.trueRunTime);
    field(28, request.trueExitCode);
}

void fields(auto& field, Is<JobTerms> auto& terms)
{
    field(1, terms.partition);
    field(2, terms.size);
    field(3, terms.timeLimit);
    field(4, terms.priority);
}

void fields(auto& field, Is<PlannedStart> auto& start)
{
    field(1, start.time);
    field(2, start.resources);
}

void fields(auto& field, Is<Job> auto& job)
{
    field(1, job.id);
    field(2, job.request);
    field(3, job.terms);
    field(4, job.state);
    field(5, job.reason);
    field(6, job.hold);
    field(7, job.submitted);
    field(8, job.deferredUntil);
    field(9, job.planned);
    field(10, job.started);
    field(11, job.ended);
    field(12, job.allocation);
    field(13, job.backfilled);
    field(14, job.startNumber);
    field(15, job.exitCode);
    field(16, job.restarts);
}

void fields(auto& field, Is<PassTimers> auto& timers)
{
    field(1, timers.main);
    field(2, timers.backfill);
}

/// The configuration is stored apart, once for all the checkpoints that share it.
void fields(auto& field, Is<ClusterState> auto& state)
{
    field(1, state.origin);
    field(2, state.now);
    field(3, state.partitions);
    field(4, state.nodeStatuses);
    field(5, state.jobs);
    field(6, state.lastJobId);
    field(7, state.submissionCount);
    field(8, state.startCount);
    field(9, state.timers);
}

} // namespace toroid::stored
