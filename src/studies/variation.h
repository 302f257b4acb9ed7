// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "studies/fork_point.h"

namespace toroid {

class EmulatedBackend;

/// The changes that a fork makes. They take effect in the order of the members.
struct Variation {
    /// If set, this replaces the history's configuration.
    std::shared_ptr<const ClusterConfig> config;
    /// Each key is `Policy`, `Load`, a configuration key, `AddNodes.NODE`, or `KIND.NAME.KEY` for a Partition, Node,
    /// QOS, Account or User.
    std::vector<Setting> settings;
    /// Command lines that are run as an administrator.
    std::vector<Words> commands;

    [[nodiscard]] std::string text() const;
};

/// Parses `KEY=VALUE`.
Result<Setting> parseSetting(std::string_view text);

/// Makes the changes on a cluster that a ForkPoint was copied to. Returns warnings about those that can have no effect.
Result<Words> applyChanges(EmulatedBackend& cluster, const Variation& variation);

/// Makes the changes on a copy in memory.
Result<std::shared_ptr<ForkPoint>> withChanges(ForkPoint& point, const Variation& variation);

/// Tries the changes on a point that needn't have the later jobs.
Result<> checkVariation(ForkPoint& point, Variation variation);

} // namespace toroid
