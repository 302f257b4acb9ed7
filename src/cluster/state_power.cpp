// SPDX-License-Identifier: GPL-3.0-only
// The member of ClusterState that is about power.
#include "cluster/cluster_state.h"

namespace toroid {

std::vector<std::int64_t> ClusterState::wattsOfNodes() const
{
    if (!power)
        return {};
    std::vector<std::int64_t> watts(config->nodes.count());
    std::vector<const PowerModel::Rating*> ratings(watts.size());
    for (const auto& [rating, nodes] : power->kinds) {
        for (const int node : nodes) {
            const bool isDown = statusOf(node).down || statusOf(node).future;
            watts[node] = activity.poweredDown.contains(node) ? rating.poweredDown : isDown ? rating.down : rating.idle;
            ratings[node] = &rating;
        }
    }
    for (const JobId id : index.running) {
        const auto& allocation = job(id).allocation;
        for (const int node : allocation.resources.nodes) {
            const auto* share = allocation.resources.shareOf(node);
            const int nodeCpus = config->nodes[node].cpus;
            watts[node] += ratings[node]->extraWattsAt(allocation.power.kilohertz)
                           * (share != nullptr ? share->cpus + share->oversubscribedCpus : nodeCpus) / nodeCpus;
        }
    }
    return watts;
}

} // namespace toroid
