// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/planning_rules.h"

namespace toroid {

std::int64_t minPriorityToPlan(const Job& job, const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    const auto fallback = state.config->scheduler.backfillMinPriorityToPlan;
    if (!accounting.enforceLimits)
        return fallback;
    const auto* partition = state.firstPartitionOf(job.terms);
    std::array qosInOrder{partition != nullptr ? accounting.findQos(partition->qos) : nullptr,
                          accounting.findQos(job.terms.qos)};
    if (qosInOrder.back() != nullptr && qosInOrder.back()->flags.overPartitionQos)
        std::ranges::reverse(qosInOrder);
    for (const auto* qos : qosInOrder) {
        if (qos != nullptr && qos->limits.minPriorityToPlan > 0)
            return qos->limits.minPriorityToPlan.value_or(0);
    }
    const auto* association = accounting.find(job.terms.account, job.request->user);
    const int threshold = association != nullptr ? association->limits.minPriorityToPlan.value_or(0) : 0;
    return threshold > 0 ? threshold : fallback;
}

bool hasPriorityToPlan(const QueueEntry& entry, const Job& job, const ClusterState& state)
{
    if (!entry.priorityThreshold)
        entry.priorityThreshold = minPriorityToPlan(job, state);
    return std::int64_t{job.terms.priority} >= *entry.priorityThreshold;
}

Time oldEnoughToPlanAt(const Job& job, const ClusterState& state)
{
    return job.eligibleSince.value_or(state.now) + state.config->scheduler.backfillMinAgeToReserve;
}

bool hasNoReserveQos(const Job& job, const ClusterConfig& config)
{
    const auto* qos = config.accounting.findQos(job.terms.qos);
    return qos != nullptr && qos->flags.noReserve;
}

bool isSharedAssociationLimit(std::string_view reasonName)
{
    return reasonName.starts_with("AssocGrp") || reasonName == "AssocMaxJobsLimit";
}

} // namespace toroid
