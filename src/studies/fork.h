// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "config/config_lines.h"
#include "studies/fork_point.h"

namespace toroid {

/// What is different in a fork, in the order in which it takes effect.
struct Variation {
    /// In place of the history's own.
    std::shared_ptr<const ClusterConfig> config;
    /// `Policy`, a key of the configuration, `Partition.NAME.KEY` or `Node.LIST.KEY`.
    std::vector<Setting> settings;
    /// Command lines, given by an administrator.
    std::vector<Words> commands;

    [[nodiscard]] std::string text() const;
};

/// `KEY=VALUE`.
Result<Setting> parseSetting(std::string_view text);

struct ForkPlan {
    Variation variation;
    std::string path;
    /// How far to run it: nothing for not at all, and `endOfTime` until no job is left that could.
    std::optional<Time> until;
};

/// Whether a fork would take the changes.
Result<> checkVariation(ForkPoint& point, const Variation& variation);

/// Makes a new file, or nothing if it fails or is cancelled. Gives what it has to say of inputs that were refused.
Result<Words> makeFork(ForkPoint& point, const ForkPlan& plan, const Progress& progress = {});

/// The same for several, on all cores. Their folders are made if need be. If one fails, none is kept.
Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress = {});

/// A fork for each value of the key, in a file of the folder that is named after it.
Result<std::vector<ForkPlan>> planSweep(const ForkPlan& common, const std::string& folder, const std::string& key,
                                        const Words& values);

} // namespace toroid
