// SPDX-License-Identifier: GPL-3.0-only
// The members of ClusterState that are about the nodes' modes and reboots.
#include "cluster/cluster_state.h"

#include <algorithm>

namespace toroid {

NodeConfig ClusterState::currentNodeConfig(int node) const
{
    return config->modes.withModes(config->nodes[node], activity.modesOf(node));
}

Words ClusterState::activeFeaturesOf(int node) const
{
    auto features = config->nodes[node].features;
    std::erase_if(features, [&](const std::string& feature) { return config->modes.groupOf(feature) != nullptr; });
    std::ranges::copy(activity.modesOf(node), std::back_inserter(features));
    return features;
}

Bitset ClusterState::occupiedNodes() const
{
    auto nodes = index.busy.nodes;
    for (const JobId id : index.suspended)
        nodes |= job(id).allocation.resources.nodes;
    return nodes;
}

} // namespace toroid
