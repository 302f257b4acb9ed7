// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "cluster/block.h"
#include "cluster/modes.h"
#include "slurmtext/counts.h"

#include <algorithm>

namespace toroid {

/// The part of one node that is in use, on a cluster where jobs share nodes.
struct NodeShare {
    int node = 0;
    int cpus = 0;
    /// The CPUs of jobs that allow oversubscription. Their sum may exceed the node's CPUs.
    int oversubscribedCpus = 0;
    std::int64_t memoryMb = 0;
    /// Keyed by the names in NodeConfig::gres.
    Counts gres;
    /// On a torus, the c-nodes that are in use within the midplane.
    Bitset computeNodes;
    /// On a node with NodeConfig::gpuDevices: for each device, the shares in use or `wholeGpu`; then, if devices are
    /// bound to sockets, the CPUs in use on each socket. Zeros at the end are left out. A recording has only the
    /// totals.
    std::vector<int> parts;

    /// More than any GPU's shares.
    static constexpr int wholeGpu = 1 << 20;

    NodeShare& operator+=(const NodeShare& other);
    NodeShare& operator-=(const NodeShare& other);
    /// Raises each amount to at least that of `other`. This gives the peak use over several time slots.
    void raiseToMax(const NodeShare& other);
    [[nodiscard]] bool isUsed() const { return cpus + oversubscribedCpus > 0; }

    bool operator==(const NodeShare&) const = default;
};

/// The resources that a job holds or is planned to get, or all that are in use at some time. Plan::Taken repeats these
/// members, so a new kind of resource must be added there too.
struct Resources {
    /// Nodes as slurm.conf names them, which on a torus are midplanes. Each is used whole unless it is in `shares`.
    Bitset nodes;
    Bitset cables;
    /// The number of nodes that are used whole. It exceeds the count of `nodes` when the scheduler has planned only how
    /// many nodes a job gets, or a recording or import doesn't name them.
    int nodeCount = 0;
    /// Sorted by node.
    std::vector<NodeShare> shares;
    Counts licences;
    /// The watts above what the same nodes draw when idle.
    std::int64_t watts = 0;

    Resources& operator+=(const Resources& other);
    Resources& operator-=(const Resources& other);

    /// Raises each amount to at least that of `other`. This gives the peak use over several time slots.
    void raiseToMax(const Resources& other);

    /// Returns null for a node that is free or used whole.
    [[nodiscard]] const NodeShare* shareOf(int node) const;
    [[nodiscard]] Bitset wholeNodes() const;

    [[nodiscard]] Places places() const;
    /// Whether the two touch the same node, c-node or cable, even if there might be room for both on a node.
    [[nodiscard]] bool clashesWith(const Resources& other) const;

    bool operator==(const Resources&) const = default;
};

struct JobSize {
    int nodes = 0;
    /// The size that users request and reports show: c-nodes on a BlueGene, and the same as `nodes` elsewhere.
    int computeNodes = 0;
    std::int64_t cpus = 0;
    /// The total over all nodes; 0 if memory is neither requested nor tracked.
    std::int64_t memoryMb = 0;
    /// The totals over all nodes, keyed by name and optional type: `gpu` or `gpu:a100`.
    Counts gres;

    bool operator==(const JobSize&) const = default;
};

/// The time for which a job holds its resources without running, such as a boot. It doesn't count against the time
/// limit.
struct Overhead {
    Seconds before{};
    Seconds after{};
    /// The job's block or nodes are still booting, so `before` may change.
    bool isConfiguring = false;

    bool operator==(const Overhead&) const = default;
};

struct PowerUse {
    /// The total draw of the job's nodes, or of its parts of them.
    std::int64_t watts = 0;
    /// 0 for full speed.
    std::int64_t kilohertz = 0;
    /// How much longer an emulated job runs at that frequency.
    int slowdownPercent = 0;

    bool operator==(const PowerUse&) const = default;
};

struct Allocation {
    Resources resources;
    JobSize size;
    Connections connections{};
    /// The hardware of the job's block. It is set only between placement and the start; afterwards `block` names the
    /// block.
    Footprint footprint;
    std::string block;
    std::string frontEnd;
    Overhead overhead;
    /// The nodes that are rebooted for the job, with their new modes.
    std::vector<NodeModes> reboots;
    PowerUse power;

    bool operator==(const Allocation&) const = default;
};

} // namespace toroid
