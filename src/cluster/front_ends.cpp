// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/front_ends.h"

#include "cluster/user_groups.h"

#include <algorithm>

namespace toroid {

const FrontEndSettings* findFrontEndSettings(std::string_view name, const ClusterConfig& config)
{
    const auto found = std::ranges::find(config.frontEndSettings, name, &FrontEndSettings::name);
    return found == config.frontEndSettings.end() ? nullptr : &*found;
}

bool frontEndAdmits(std::string_view name, const JobRequest& request, const ClusterConfig& config)
{
    const auto* settings = findFrontEndSettings(name, config);
    if (settings == nullptr)
        return true;
    const auto hasUser = [&](const std::string& group) { return isInGroup(request, group, config); };
    return (settings->allowUsers.empty() || contains(settings->allowUsers, request.user))
           && (settings->allowGroups.empty() || std::ranges::any_of(settings->allowGroups, hasUser))
           && !contains(settings->denyUsers, request.user) && std::ranges::none_of(settings->denyGroups, hasUser);
}

bool frontEndTakes(std::string_view name, const JobRequest& request, const ClusterState& state)
{
    return state.statusOfFrontEnd(name).takesJobs() && frontEndAdmits(name, request, *state.config);
}

bool lacksFrontEndFor(const JobRequest& request, const ClusterState& state)
{
    // Without access lists the answer is the same for all jobs.
    if (state.config->frontEndSettings.empty())
        return state.lacksFrontEnd();
    return std::ranges::none_of(state.config->frontEnds,
                                [&](const std::string& name) { return frontEndTakes(name, request, state); });
}

} // namespace toroid
