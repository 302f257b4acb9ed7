// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "studies/variation.h"

namespace toroid {

struct ForkPlan {
    Variation variation;
    std::string path;
    /// How far to run the fork. If unset, it isn't run. `endOfTime` runs it until no more jobs can start.
    std::optional<Time> until;
    /// The name of the experiment that the fork belongs to, and the user's notes on that.
    std::string name;
    std::string notes;
    /// For a real history, the value of Note::Backtest.
    std::optional<std::string> backtest;
};

/// The first of makeFork()'s three steps, on a cluster that a ForkPoint was copied to. Only this one depends on the
/// user and their files. Returns the warnings of applyChanges().
Result<Words> beginFork(EmulatedBackend& cluster, const ForkPlan& plan);
/// Runs a fork as far as ForkPlan::until says. `recorded` is the span of its ForkPoint.
Result<> runFork(EmulatedBackend& cluster, TimeSpan recorded, Time until, const Progress& progress);
/// Words EmulatedBackend::refusals() as warnings.
Words warningsAboutRefusals(const ForkPlan& plan, const std::map<std::string, int>& refusals);

/// Writes the fork to a new file; a failure or cancellation leaves none. Returns warnings about the history's later
/// commands that the fork refused.
Result<Words> makeFork(ForkPoint& point, const ForkPlan& plan, const Progress& progress = {});

/// Makes several forks in parallel, creating their folders if needed. If one fails, none is kept.
Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress = {});

/// Plans one fork for each value of the key. Each file is in `folder` and is named `KEY=VALUE.toroid`.
Result<std::vector<ForkPlan>> planSweep(const ForkPlan& basePlan, const std::string& folder, const std::string& key,
                                        const Words& values);

} // namespace toroid
