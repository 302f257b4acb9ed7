// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/basic_priority.h"

namespace toroid {

bool usesMultifactor(const ClusterConfig& config)
{
    return config.priority.multifactor && config.scheduler.policy == Policy::Slurm;
}

std::uint32_t inPriorityRange(std::int64_t priority)
{
    return static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(priority, 1, std::numeric_limits<std::uint32_t>::max() - 1));
}

std::uint32_t basicPriority(std::int64_t earlierSubmissions, int nice)
{
    // Slurm's priority/basic gives its first job this priority.
    constexpr std::int64_t highestPriority = 4'294'901'759;
    return inPriorityRange(highestPriority - earlierSubmissions - nice);
}

Facts renumberPrioritiesFor(const ClusterConfig& config, const ClusterState& state)
{
    if (!usesMultifactor(*state.config) || usesMultifactor(config))
        return {};
    PrioritiesChanged change{state.index.queue};
    std::erase_if(change.ids, [&](JobId id) { return state.job(id).terms.priorityIsFixed; });
    std::ranges::sort(change.ids, {}, [&](JobId id) { return std::pair(state.job(id).userFacingId().id, id); });
    auto earlierSubmissions = state.submissionCount - std::ssize(change.ids);
    for (const JobId id : change.ids)
        change.priorities.push_back(basicPriority(earlierSubmissions++, state.job(id).request->nice));
    return {change};
}

} // namespace toroid
