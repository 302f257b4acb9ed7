// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string_view>

namespace toroid {

/// What a kind of machine calls its parts, and what it can do. Code that isn't about blocks asks this instead of
/// testing for a BlueGene. The defaults describe an ordinary cluster.
struct MachineTraits {
    /// What a line of `NodeName=` describes.
    std::string_view nodeTitle = "Node";
    /// What job sizes are counted in.
    std::string_view computeNodeName = "node";
    /// What must boot before a job can run.
    std::string_view bootedPart = "nodes";
    bool bootedPartIsPlural = true;
    /// The `SelectType` that the machine implies; empty if the configuration chooses.
    std::string_view selectType;

    /// Whether one node holds many compute nodes. Sizes then count compute nodes, and reports shorten them as in `2K`.
    bool nodesHoldComputeNodes = false;
    /// Whether a job gets CPUs, memory and GRES node by node, with its tasks laid out over the nodes.
    bool allocatesWithinNodes = true;
    /// Whether a job can get any number of nodes, and so may ask for a range.
    bool allowsAnySize = true;
    bool canOversubscribe = true;
    bool canSuspendJobs = true;
    bool canRebootNodes = true;
};

inline constexpr MachineTraits ordinaryClusterTraits;

inline constexpr MachineTraits blueGeneTraits{
    .nodeTitle = "Midplane",
    .computeNodeName = "c-node",
    .bootedPart = "block",
    .bootedPartIsPlural = false,
    .selectType = "select/bluegene",
    .nodesHoldComputeNodes = true,
    .allocatesWithinNodes = false,
    .allowsAnySize = false,
    .canOversubscribe = false,
    .canSuspendJobs = false,
    .canRebootNodes = false,
};

} // namespace toroid
