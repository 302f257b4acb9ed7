// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/mcs.h"

#include "cluster/user_groups.h"

#include <algorithm>

namespace toroid {

std::string mcsLabelOf(const JobRequest& request, const std::string& account, const ClusterConfig& config)
{
    const auto& mcs = config.mcs;
    if (request.mcsLabel.empty() && !mcs.isEnforced && request.exclusiveTo != ExclusiveTo::McsLabel)
        return {};
    if (mcs.plugin == McsConfig::Plugin::Account)
        return account;
    if (mcs.plugin == McsConfig::Plugin::User)
        return request.user;
    if (mcs.plugin != McsConfig::Plugin::Group || !request.mcsLabel.empty())
        return request.mcsLabel;
    const auto group =
        std::ranges::find_if(mcs.groups, [&](const std::string& name) { return isInGroup(request, name, config); });
    return group != mcs.groups.end() ? *group : std::string();
}

Result<> checkMcsLabel(const JobRequest& request, const std::string& account, const ClusterConfig& config)
{
    constexpr auto summary = "Invalid mcs_label specified";
    const auto& mcs = config.mcs;
    if (mcs.plugin == McsConfig::Plugin::None)
        return {};
    const auto label = mcsLabelOf(request, account, config);
    const bool isByGroup = mcs.plugin == McsConfig::Plugin::Group;
    if (!request.mcsLabel.empty() && request.mcsLabel != label)
        return failBecause(summary, "this job's label can only be '{}'", excerpt(label));
    if (isByGroup && !label.empty() && (!contains(mcs.groups, label) || !isInGroup(request, label, config)))
        return failBecause(summary, "{} is not a group of {} that MCSParameters lists", excerpt(label), request.user);
    if (mcs.isEnforced && label.empty() && isByGroup)
        return failBecause(summary, "{} is in none of the groups that MCSParameters lists", request.user);
    if (mcs.isEnforced && label.empty() && mcs.plugin == McsConfig::Plugin::Label)
        return failBecause(summary, "every job needs an --mcs-label");
    return {};
}

} // namespace toroid
