// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/facility_obstacles.h"

#include "forecast/obstacles.h"
#include "scheduler/machine/power_budget.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {

Explanation bootsInTheWay(const Demand& demand, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto named = [&](const Bitset& nodes) { return excerpt(config.nodes.format(nodes & demand.usable)); };
    const auto& activity = state.activity;
    if (const auto* own = state.findReservation(job.request->reservation);
        own != nullptr && own->span.until <= state.now + config.modes.rebootTime)
        return {.obstacle = fmt::format("It needs nodes booted, and its reservation {} ends before they would be up.",
                                        own->name),
                .reservation = own->name};
    for (const auto& kept : activity.kept) {
        if (kept.job != job.id && kept.until > state.now && kept.nodes.intersects(demand.usable))
            return {fmt::format("It needs {}, kept until {} for {}, whose boot failed.", named(kept.nodes),
                                formatTime(kept.until), jobsInWords({kept.job}, state)),
                    {kept.job}};
    }
    for (const auto& request : activity.requests) {
        if (request.isUrgent && request.nodes.intersects(demand.usable))
            return {.obstacle = fmt::format("It needs {}, where no job starts before a reboot.", named(request.nodes)),
                    .advice = {"An administrator can call that off: scontrol cancel_reboot "
                               + config.nodes.format(request.nodes)}};
    }
    for (const auto& boot : activity.boots) {
        if (boot.nodes.intersects(demand.usable))
            return {fmt::format("It needs {}, booting until {}.", named(boot.nodes), formatTime(boot.span.until))};
    }
    return {"It needs nodes rebooted on which jobs are suspended."};
}

Explanation modesInTheWay(const Job& job)
{
    return {.obstacle = fmt::format(
                "Too few nodes are in the modes that it needs, and AllowUserBoot doesn't let {} have any rebooted.",
                job.request->user),
            .advice = {"An administrator can change some: scontrol reboot Features=MODES NODES"}};
}

std::optional<Explanation> powerInTheWay(const Demand& demand, TimeSpan span, bool whateverRuns,
                                         const ClusterState& state, const Hardware& hardware)
{
    const PowerBudget budget(state);
    const auto& request = *demand.request;
    const auto busy = whateverRuns ? Resources() : state.index.busy;
    const auto placer = [&](const Demand& tried) { return hardware.place(tried, busy); };
    const auto wanted = budget.isLimited() ? placer(demand) : std::nullopt;
    if (!wanted || budget.place(demand, budget.unreserved(request, span) - busy.watts, placer))
        return std::nullopt;

    const auto needs = fmt::format("It would add at least {} W", budget.leastFor(*wanted, request));
    if (budget.place(demand, budget.whole() - busy.watts, placer)) {
        const auto reservation = std::ranges::find_if(state.reservations, [&](const Reservation& other) {
            return other.watts > 0 && other.name != request.reservation && other.overlaps(span);
        });
        const auto when = reservation->occurrenceAfter(span.from).value_or(reservation->span);
        return Explanation{.obstacle = fmt::format("{}, and reservation {} keeps {} W from {} until {}.", needs,
                                                   reservation->name, reservation->watts, formatTime(when.from),
                                                   formatTime(when.until)),
                           .reservation = reservation->name};
    }
    const auto left = std::max<std::int64_t>(0, budget.whole() - busy.watts);
    const Words raise{"An administrator can raise it: scontrol update PowerCap=WATTS"};
    if (whateverRuns)
        return Explanation{.obstacle =
                               fmt::format("{}, and the power cap of {} W leaves only {} W even on an idle machine.",
                                           needs, state.powerCap, left),
                           .advice = raise};

    std::vector<JobId> first;
    auto missing = budget.leastFor(*wanted, request) - (budget.whole() - busy.watts);
    for (auto id = state.index.running.begin(); id != state.index.running.end() && missing > 0; ++id) {
        first.push_back(*id);
        missing -= state.job(*id).allocation.resources.watts;
    }
    return Explanation{.obstacle = fmt::format("{}, and the power cap of {} W leaves {} W until the end of {}.", needs,
                                               state.powerCap, left, jobsInWords(first, state)),
                       .jobsInTheWay = first,
                       .advice = raise};
}

} // namespace toroid
