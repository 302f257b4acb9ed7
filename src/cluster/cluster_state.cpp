// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/cluster_state.h"

namespace toroid {

const Partition* ClusterState::findPartition(std::string_view name) const
{
    const auto found = std::ranges::find(partitions, name, &Partition::name);
    return found == partitions.end() ? nullptr : &*found;
}

const Partition* ClusterState::defaultPartition() const
{
    const auto found = std::ranges::find_if(partitions, &Partition::isDefault);
    return found == partitions.end() ? nullptr : &*found;
}

const NodeStatus& ClusterState::statusOf(int node) const
{
    static const NodeStatus up;
    const auto* status = nodeStatuses.find(node);
    return status != nullptr ? *status : up;
}

NodeState ClusterState::stateOf(int node) const
{
    return nodeState(statusOf(node), index.busy.nodes.contains(node));
}

const Job* ClusterState::jobOn(int node) const
{
    const auto found = std::ranges::find_if(
        index.running, [&](JobId id) { return job(id).allocation.resources.nodes.contains(node); });
    return found == index.running.end() ? nullptr : &job(*found);
}

} // namespace toroid
