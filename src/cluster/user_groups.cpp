// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/user_groups.h"

#include <algorithm>

namespace toroid {

bool isInGroup(const JobRequest& request, const std::string& name, const ClusterConfig& config)
{
    const auto hasUser = [&](const UserGroup& group) {
        return equalsIgnoringCase(group.name, name) && contains(group.members, request.user);
    };
    return equalsIgnoringCase(name, request.group) || equalsIgnoringCase(name, request.user)
           || std::ranges::any_of(config.groups, hasUser);
}

} // namespace toroid
