// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

constexpr auto frontEndAccessLists = std::to_array<Keyword<Words FrontEndSettings::*>>({
    {&FrontEndSettings::allowUsers, "AllowUsers"},
    {&FrontEndSettings::denyUsers, "DenyUsers"},
    {&FrontEndSettings::allowGroups, "AllowGroups"},
    {&FrontEndSettings::denyGroups, "DenyGroups"},
});

/// Returns null if the front end's `FrontendName=` line gives neither a state nor access lists.
const FrontEndSettings* findFrontEndSettings(std::string_view name, const ClusterConfig& config);

/// Returns whether the front end's access lists admit the job's user, even if the front end is out of service.
bool frontEndAdmits(std::string_view name, const JobRequest& request, const ClusterConfig& config);
/// Returns whether the front end admits the job and is in service.
bool frontEndTakes(std::string_view name, const JobRequest& request, const ClusterState& state);
/// Returns whether there are front ends, and none takes this job.
bool lacksFrontEndFor(const JobRequest& request, const ClusterState& state);

} // namespace toroid
