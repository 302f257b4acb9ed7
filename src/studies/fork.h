// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "config/config_lines.h"
#include "studies/fork_point.h"

namespace toroid {

/// The changes that a fork makes. They take effect in the order of the members.
struct Variation {
    /// If set, this replaces the history's configuration.
    std::shared_ptr<const ClusterConfig> config;
    /// Each key is `Policy`, a configuration key, `Partition.NAME.KEY` or `Node.LIST.KEY`.
    std::vector<Setting> settings;
    /// Command lines that are run as an administrator.
    std::vector<Words> commands;

    [[nodiscard]] std::string text() const;
};

/// Parses `KEY=VALUE`.
Result<Setting> parseSetting(std::string_view text);

struct ForkPlan {
    Variation variation;
    std::string path;
    /// How far to run the fork. If unset, it isn't run. `endOfTime` runs it until no more jobs can start.
    std::optional<Time> until;
};

/// Tries the changes on a copy in memory.
Result<> checkVariation(ForkPoint& point, const Variation& variation);

/// Writes the fork to a new file; a failure or cancellation leaves none. Returns warnings about the history's later
/// commands that the fork refused.
Result<Words> makeFork(ForkPoint& point, const ForkPlan& plan, const Progress& progress = {});

/// Makes several forks in parallel, creating their folders if needed. If one fails, none is kept.
Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress = {});

/// Plans one fork for each value of the key. Each file is in `folder` and is named `KEY=VALUE.toroid`.
Result<std::vector<ForkPlan>> planSweep(const ForkPlan& basePlan, const std::string& folder, const std::string& key,
                                        const Words& values);

} // namespace toroid
