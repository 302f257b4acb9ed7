// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/front_ends.h"
#include "forecast/obstacles.h"
#include "slurmtext/host_list.h"

namespace toroid {

Explanation explainFrontEndObstacle(const JobRequest& request, const ClusterConfig& config)
{
    auto admitting = config.frontEnds;
    std::erase_if(admitting, [&](const std::string& name) { return !frontEndAdmits(name, request, config); });
    if (admitting.empty())
        return {
            .obstacle = fmt::format("No front end admits {}.", request.user),
            .advice = {"An administrator can change the users and groups of a FrontendName line, and reconfigure."}};
    return {.obstacle = admitting.size() == config.frontEnds.size()
                            ? "Every front end is down or drained."
                            : fmt::format("Every front end that admits {} is down or drained: {}.", request.user,
                                          foldHosts(admitting)),
            .advice = {fmt::format("An administrator can bring one back: scontrol update FrontendName={} State=RESUME",
                                   admitting.front())}};
}

} // namespace toroid
