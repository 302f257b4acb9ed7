// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/demand.h"

namespace toroid {

Demand demandOf(const JobRequest& request, const JobTerms& terms, const Partition& partition,
                const ClusterConfig& config)
{
    Demand demand{
        .request = &request, .minNodes = terms.size.nodes, .maxNodes = anyNodeCount, .usable = partition.nodes};
    if (request.maxNodes > 0)
        demand.maxNodes = std::max(request.maxNodes, demand.minNodes);
    if (config.scheduler.policy == Policy::Slurm)
        demand.maxNodes = std::min(demand.maxNodes, partition.maxNodes);

    if (!request.excludedNodes.empty())
        demand.usable -= config.nodes.parse(request.excludedNodes).value_or(Bitset());
    if (!request.requiredNodes.empty()) {
        if (const auto required = config.nodes.parse(request.requiredNodes))
            demand.required = *required;
        else // A later configuration has dropped one of them.
            demand.usable.clear();
    }
    return demand;
}

std::optional<WaitReason> brokenLimit(const JobTerms& terms, const Partition& partition, const ClusterConfig& config)
{
    if (config.scheduler.policy != Policy::Slurm)
        return std::nullopt;
    const int size = terms.size.computeNodes;
    if (size < partition.minNodes || size > partition.maxNodes || terms.size.nodes > partition.nodes.count())
        return WaitReason::PartitionNodeLimit;
    if (terms.timeLimit > partition.maxTime)
        return WaitReason::PartitionTimeLimit;
    return std::nullopt;
}

} // namespace toroid
