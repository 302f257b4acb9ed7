// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

// What an imported file keeps besides its history, so that the next import needn't read all of its runs.
namespace toroid {

struct ResourceAmounts {
    std::int64_t cpus = 0;
    std::int64_t memoryMb = 0;
    /// A GRES with a type is counted both with and without it.
    Counts gres;
};

struct NodePeak {
    std::string name;
    /// The most that was in use at once, or that one run had.
    ResourceAmounts peak;
    /// The features that its jobs demanded of every node. Sorted.
    Words features;
};

struct PartitionTotals {
    std::string name;
    std::int64_t runCount = 0;
    /// The nodes that its jobs ran on, as indexes into RunTotals::nodes.
    Bitset nodes;
};

/// How to count the CPUs of runs that name no nodes.
struct CpuCounting {
    std::int64_t cpusPerNode = 1;
    bool sharesNodes = false;

    bool operator==(const CpuCounting&) const = default;
};

/// All that an import's warnings and its inferred machine take from the runs that were submitted before `until`.
struct RunTotals {
    Time until;
    std::int64_t runCount = 0;
    /// Sorted, as are `gresKinds` and `partitions`.
    Words clusters;

    /// These two are kept only if the user gave the machine. The list is the first such one in alphabetical order.
    std::int64_t runsOnUnknownNodes = 0;
    std::string unknownNodeList;

    /// The rest is kept only if the machine is inferred.
    bool hasNodeLists = false;
    bool hasMemory = false;
    Words gresKinds;
    std::vector<PartitionTotals> partitions;
    std::vector<NodePeak> nodes;
    std::int64_t mostNodes = 1;
    std::int64_t mostCpusPerNode = 1;
    /// The greatest common divisor of the runs' CPUs, or 0 if no run gives any.
    std::int64_t cpuDivisor = 0;

    /// While no node is named, the peak of the whole machine and the most that a run had on one node, by `counting`.
    CpuCounting counting;
    ResourceAmounts peak;
    ResourceAmounts largestShare;
};

struct MemoryDemand {
    std::int64_t memoryPerNodeMb = 0;
    int nodes = 0;

    auto operator<=>(const MemoryDemand&) const = default;
};

/// Where the journal's events depend on the sizes of the nodes. It may list more than they do.
struct NodeSizeDemands {
    /// The most CPUs that a run was to get on each node.
    std::vector<std::int64_t> cpusByNode;
    /// Sorted.
    std::vector<MemoryDemand> memory;
    bool usesCpusOfFirstNode = false;
};

/// A time in which a node took no jobs. It lasts until `endOfTime` if it hasn't ended.
struct PastNodeEvent {
    std::string node;
    TimeSpan span;
    NodeStatus status;
};

struct PastReservation {
    std::string name;
    TimeSpan span;
    std::string nodeList;
    /// The CPUs that it held in all, or 0 if that is unknown.
    std::int64_t cpus = 0;
    bool isMaintenance = false;
};

/// What `sacctmgr show event` and `sacctmgr show reservation` list.
struct MachineLog {
    std::vector<PastNodeEvent> nodeEvents;
    std::vector<PastReservation> reservations;
};

struct ImportState {
    /// The file's generation when this was written. Pruning raises that, and so outdates all but `unfinishedRuns`.
    std::int64_t generation = 0;
    std::int64_t runCount = 0;
    /// The job history has only finished runs, and the journal doesn't have all of a row.
    std::vector<JobRecord> unfinishedRuns;
    NodeSizeDemands demands;
    MachineLog machineLog;
};

} // namespace toroid
