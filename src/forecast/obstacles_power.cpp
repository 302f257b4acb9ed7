// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "scheduler/machine/power_budget.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {

std::optional<Explanation> explainPowerObstacle(const Demand& demand, TimeSpan span, bool onIdleMachine,
                                                const ClusterState& state, const Hardware& hardware)
{
    const PowerBudget budget(state);
    const auto& request = *demand.request;
    const auto busy = onIdleMachine ? Resources() : state.index.busy;
    const auto placer = [&](const Demand& trialDemand) { return hardware.place(trialDemand, busy); };
    const auto placement = budget.isLimited() ? placer(demand) : std::nullopt;
    if (!placement || budget.place(demand, budget.unreservedWatts(request, span) - busy.watts, placer))
        return std::nullopt;

    const auto wattsNeededText = fmt::format("It would add at least {} W", budget.minWattsFor(*placement, request));
    if (budget.place(demand, budget.totalWatts() - busy.watts, placer)) {
        const auto reservation = std::ranges::find_if(state.reservations, [&](const Reservation& other) {
            return other.watts > 0 && other.name != request.reservation && other.overlaps(span);
        });
        const auto when = reservation->occurrenceAfter(span.from).value_or(reservation->span);
        return Explanation{.obstacle = fmt::format("{}, and reservation {} keeps {} W from {} until {}.",
                                                   wattsNeededText, reservation->name, reservation->watts,
                                                   formatTime(when.from), formatTime(when.until)),
                           .reservation = reservation->name};
    }
    const auto spareWatts = std::max<std::int64_t>(0, budget.totalWatts() - busy.watts);
    const Words raiseCapAdvice{"An administrator can raise it: scontrol update PowerCap=WATTS"};
    if (onIdleMachine)
        return Explanation{.obstacle =
                               fmt::format("{}, and the power cap of {} W leaves only {} W even on an idle machine.",
                                           wattsNeededText, state.powerCap, spareWatts),
                           .advice = raiseCapAdvice};

    // Running jobs are sorted by their end, so these are the first to release enough watts.
    std::vector<JobId> firstJobsToEnd;
    auto missingWatts = budget.minWattsFor(*placement, request) - (budget.totalWatts() - busy.watts);
    for (auto id = state.index.running.begin(); id != state.index.running.end() && missingWatts > 0; ++id) {
        firstJobsToEnd.push_back(*id);
        missingWatts -= state.job(*id).allocation.resources.watts;
    }
    return Explanation{.obstacle =
                           fmt::format("{}, and the power cap of {} W leaves {} W until the end of {}.",
                                       wattsNeededText, state.powerCap, spareWatts, jobsInWords(firstJobsToEnd, state)),
                       .jobsInTheWay = firstJobsToEnd,
                       .advice = raiseCapAdvice};
}

} // namespace toroid
