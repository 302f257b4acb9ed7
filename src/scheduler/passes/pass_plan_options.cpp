// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of Pass that SchedulerParameters switch on to change where a start is planned.
#include "scheduler/passes/pass.h"

namespace toroid {

std::optional<PlannedStart> Pass::earliestStartInFirstPartition(const Job& job, Time latest)
{
    for (const auto& candidate : partitionsOf(job)) {
        if (auto start = earliestStart(job, candidate, latest))
            return start;
    }
    return std::nullopt;
}

PlannedStart Pass::movedToBusyNodes(const Job& job, PlannedStart start)
{
    const auto idleNodes = Bitset::filled(m_state.config->nodes.count()) - busy().nodes;
    const auto chosenIdleNodes = start.resources.nodes & idleNodes;
    // A binary search finds how few of the chosen idle nodes the job can do with.
    for (int fewest = 0, enough = chosenIdleNodes.count(); fewest < enough;) {
        const int middle = (fewest + enough) / 2;
        m_restriction = Restriction{idleNodes - chosenIdleNodes.lowest(middle), start.time};
        if (auto moved = earliestStart(job, start.time)) {
            start = std::move(*moved);
            enough = middle;
        } else {
            fewest = middle + 1;
        }
    }
    m_restriction.reset();
    return start;
}

} // namespace toroid
