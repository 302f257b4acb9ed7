// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "slurmtext/time_text.h"

#include <ranges>

namespace toroid {

std::optional<Explanation> explainHeldNodes(const Bitset& usable, const Job& job, const ClusterState& state)
{
    using enum HeldNodes::Cause;
    for (const auto& held : std::views::reverse(state.activity.kept)) {
        if ((held.job == job.id && held.cause == FailedBoot) || held.until <= state.now
            || !held.nodes.intersects(usable))
            continue;
        const auto nodes = excerpt(state.config->nodes.format(held.nodes & usable));
        const auto until = formatTime(held.until);
        // MinJobAge may be shorter than an epilog.
        const auto holders = state.jobs.find(held.job) != nullptr ? std::vector{held.job} : std::vector<JobId>();
        const auto holder = holders.empty() ? "a job" : jobsInWords(holders, state);
        switch (held.cause) {
        case FailedBoot:
            return Explanation{
                fmt::format("It needs {}, kept until {} for {}, whose boot failed.", nodes, until, holder), holders};
        case PoweringDown: return Explanation{fmt::format("It needs {}, powering down until {}.", nodes, until)};
        case Epilog:
            return Explanation{fmt::format("It needs {}, where {} is completing until {}.", nodes, holder, until),
                               holders};
        case CompleteWait:
            return Explanation{
                fmt::format("While {} is completing, CompleteWait lets no job start before {}.", holder, until),
                holders};
        }
    }
    return std::nullopt;
}

Explanation explainBootObstacle(const Demand& demand, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto formatUsableNodes = [&](const Bitset& nodes) {
        return excerpt(config.nodes.format(nodes & demand.usable));
    };
    const auto& activity = state.activity;
    if (const auto* reservation = state.findReservation(job.request->reservation);
        reservation != nullptr && reservation->span.until <= state.now + config.modes.rebootTime)
        return {.obstacle = fmt::format("It needs nodes booted, and its reservation {} ends before they would be up.",
                                        reservation->name),
                .reservation = reservation->name};
    if (auto found = explainHeldNodes(demand.usable, job, state))
        return std::move(*found);
    for (const auto& request : activity.requests) {
        if (request.isUrgent && request.nodes.intersects(demand.usable))
            return {.obstacle = fmt::format("It needs {}, where no job starts before a reboot.",
                                            formatUsableNodes(request.nodes)),
                    .advice = {"An administrator can call that off: scontrol cancel_reboot "
                               + config.nodes.format(request.nodes)}};
    }
    for (const auto& boot : activity.boots) {
        if (boot.nodes.intersects(demand.usable))
            return {fmt::format("It needs {}, booting until {}.", formatUsableNodes(boot.nodes),
                                formatTime(boot.span.until))};
    }
    return {"It needs nodes rebooted on which jobs are suspended."};
}

Explanation explainModeObstacle(const Job& job)
{
    return {.obstacle = fmt::format(
                "Too few nodes are in the modes that it needs, and AllowUserBoot doesn't let {} have any rebooted.",
                job.request->user),
            .advice = {"An administrator can change some: scontrol reboot Features=MODES NODES"}};
}

} // namespace toroid
