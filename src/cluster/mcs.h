// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"
#include "base/text.h"

namespace toroid {

struct ClusterConfig;
struct JobRequest;

/// MCSPlugin and MCSParameters: multi-category security gives jobs labels, and keeps different labels on different
/// nodes.
struct McsConfig {
    enum class Plugin : std::uint8_t { None = 0, Account = 1, Group = 2, User = 3, Label = 4 };
    /// Which labelled jobs keep their nodes to their label: `ondemandselect` means those with `--exclusive=mcs`.
    enum class Select : std::uint8_t { OnDemand = 0, Always = 1, Never = 2 };

    Plugin plugin = Plugin::None;
    Select select = Select::OnDemand;
    /// Every job gets a label, whether or not it asks for one.
    bool isEnforced = false;
    /// The groups that can be labels under mcs/group, in order of preference.
    Words groups;
};

/// Returns the label of a job that is charged to `account`, or empty text if it has none.
std::string mcsLabelOf(const JobRequest& request, const std::string& account, const ClusterConfig& config);

/// Fails if the job asks for a label that isn't its own, or needs one and has none.
Result<> checkMcsLabel(const JobRequest& request, const std::string& account, const ClusterConfig& config);

} // namespace toroid
