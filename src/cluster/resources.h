// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "cluster/block.h"
#include "cluster/modes.h"
#include "slurmtext/counts.h"

#include <algorithm>

namespace toroid {

/// The part of one node that is taken, where jobs share nodes.
struct NodeShare {
    int node = 0;
    int cpus = 0;
    /// CPUs of jobs that let others use them too. Added up, they may exceed the node's.
    int oversubscribedCpus = 0;
    std::int64_t memoryMb = 0;
    /// By the names in NodeConfig::gres.
    Counts gres;
    /// On a torus, which of the midplane's.
    Bitset computeNodes;

    NodeShare& operator+=(const NodeShare& other);
    NodeShare& operator-=(const NodeShare& other);
    /// Grows to cover what is taken of the node at another time too.
    void raiseToMax(const NodeShare& other);
    [[nodiscard]] bool isUsed() const { return cpus + oversubscribedCpus > 0; }

    bool operator==(const NodeShare&) const = default;
};

/// What a job holds or is promised, or all that is taken at some time. The scheduler adds, subtracts and compares
/// these; only the hardware looks inside.
struct Resources {
    /// Nodes as slurm.conf names them: midplanes, on a torus. Each is taken whole unless it has a share.
    Bitset nodes;
    Bitset cables;
    /// How many are taken whole. It is more than `nodes` shows where nodes are promised by number, or were recorded
    /// without their names.
    int nodeCount = 0;
    /// In order of node.
    std::vector<NodeShare> shares;
    Counts licences;
    /// Beyond what the same nodes draw when idle.
    std::int64_t watts = 0;

    Resources& operator+=(const Resources& other);
    Resources& operator-=(const Resources& other);

    /// Grows to cover what is taken at another time too.
    void raiseToMax(const Resources& other);

    /// Null for a node that is free, or taken whole.
    [[nodiscard]] const NodeShare* shareOf(int node) const;
    [[nodiscard]] Bitset wholeNodes() const;

    [[nodiscard]] Places places() const;
    /// Whether the two touch the same node, c-node or cable, even if there might be room for both on a node.
    [[nodiscard]] bool clashesWith(const Resources& other) const;

    bool operator==(const Resources&) const = default;
};

struct JobSize {
    int nodes = 0;
    /// What users ask for and reports show: c-nodes on a BlueGene, and the same as `nodes` elsewhere.
    int computeNodes = 0;
    std::int64_t cpus = 0;
    /// On all nodes together; 0 where memory is neither asked for nor tracked.
    std::int64_t memoryMb = 0;
    /// On all nodes together, by name and perhaps type: `gpu`, or `gpu:a100`.
    Counts gres;

    bool operator==(const JobSize&) const = default;
};

/// The time for which a job holds its resources without running. It doesn't count against the limit.
struct Overhead {
    Seconds before{};
    Seconds after{};
    /// Its block or its nodes are booting, so `before` may yet change.
    bool isConfiguring = false;

    bool operator==(const Overhead&) const = default;
};

struct PowerUse {
    /// All that the job's nodes, or its parts of them, draw.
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
    /// The hardware of the block, on the way from placement to the start. From then on the block has a name.
    Footprint footprint;
    std::string block;
    std::string frontEnd;
    Overhead overhead;
    /// The nodes that are rebooted for it, with the modes that they get.
    std::vector<NodeModes> reboots;
    PowerUse power;

    bool operator==(const Allocation&) const = default;
};

} // namespace toroid
