// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <functional>

namespace toroid {

/// Tries to place a job on nodes from `allowedNodes`.
using PickNodes = std::function<std::optional<Allocation>(const Bitset& allowedNodes)>;

/// Places a job under topology/tree: below the lowest switch, and on the fewest leaf switches, that can hold it.
/// `pick` is called with ever larger sets of the candidates, each below one switch and containing all of `required`.
/// Within a level the fullest switch that fits comes first, which keeps the emptier ones for larger jobs.
std::optional<Allocation> placeInTree(const std::vector<Switch>& switches, const Bitset& candidates,
                                      const Bitset& required, int minNodes, int maxLeaves, const PickNodes& pick);

struct DragonflyRequest {
    Bitset candidates;
    /// The nodes that need no boot. They are picked first within a group, and a group with more of them is preferred.
    Bitset preferred;
    Bitset required;
    int nodes = 0;
    /// 0 means any number of groups.
    int maxGroups = 0;
};

/// Places a job under TopologyParam=dragonfly, where each leaf switch is a group. The job gets one group if it fits in
/// one. Otherwise it is spread evenly over as many groups as it may use, which gives it the most links between groups.
std::optional<Allocation> placeInDragonfly(const std::vector<Switch>& switches, const DragonflyRequest& request,
                                           const PickNodes& pick);

} // namespace toroid
