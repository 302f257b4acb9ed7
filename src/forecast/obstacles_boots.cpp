// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "slurmtext/time_text.h"

namespace toroid {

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
    for (const auto& heldNodes : activity.kept) {
        if (heldNodes.job != job.id && heldNodes.until > state.now && heldNodes.nodes.intersects(demand.usable))
            return {fmt::format("It needs {}, kept until {} for {}, whose boot failed.",
                                formatUsableNodes(heldNodes.nodes), formatTime(heldNodes.until),
                                jobsInWords({heldNodes.job}, state)),
                    {heldNodes.job}};
    }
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
