// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_fit.h"

namespace toroid {

/// Consecutive nodes that are alike, and have the same room for a job.
struct NodeSpan {
    int first = 0;
    int count = 1;
    /// Nodes of a lower rank are taken first. It follows their readiness and Weight, and then the GPUs that they offer.
    std::pair<int, int> rank;
    /// These two are for each node. The first comes from loadOf().
    float load = 0;
    NodeFit::Room room;
    bool isRequired = false;
    /// The caller's own number for these nodes.
    std::size_t source = 0;

    [[nodiscard]] int end() const { return first + count; }
};

/// Returns the part of a node's CPUs that is in use, by which LLN ranks nodes.
inline float loadOf(const NodeConfig& node, const NodeShare& used)
{
    return static_cast<float>(used.cpus + used.oversubscribedCpus) / static_cast<float>(std::max(1, node.cpus));
}

/// How much a selection of nodes must hold.
struct SelectionGoal {
    int minNodes = 1;
    /// The job gets this many nodes if they are free, and up to `maxNodes` if it needs their room.
    int wantedNodes = 1;
    int maxNodes = 1;
    NodeFit::Room room;
};

/// Selects nodes from `spans`, which are sorted by node, in any order but BusyFirst. Returns them in the order in which
/// the job fills them, or nothing if that order doesn't reach the goal.
std::vector<NodeSpan> selectNodes(NodeOrder order, std::vector<NodeSpan> spans, const SelectionGoal& goal);

/// Lowers the largest counts until all add up to `total`. Of equal counts, the last are lowered first.
void levelDown(std::vector<std::int64_t>& counts, std::int64_t total);

} // namespace toroid
