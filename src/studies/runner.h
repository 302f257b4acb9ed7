// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/fork.h"
#include "studies/trial.h"

namespace toroid {

/// A trial that a Runner is to play. Its functions may be called on any thread.
struct Trial {
    /// Changes to make first.
    std::vector<Setting> settings;
    TrialSetup setup;
    std::function<void(RunTimes)> onResult;
    /// Is called instead if the settings are refused. It may be empty if there are no settings.
    std::function<void()> onRefusal;
};

/// Trials that begin at the same point.
struct TrialGroup {
    /// Is called when the group's turn comes, so that many points needn't be in memory at once.
    std::function<Result<std::shared_ptr<ForkPoint>>()> readPoint;
    std::vector<Trial> trials;
};

/// Plays the runs of a study, here or on a cluster. The results don't depend on where.
class Runner {
public:
    using Moment = std::chrono::steady_clock::time_point;

    Runner() = default;
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    /// Writes each plan's file, and returns the warnings about them.
    virtual Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress) = 0;
    virtual Result<> runTrials(const std::vector<TrialGroup>& groups, const Progress& progress) = 0;
    /// Reads a clock that stands still while the runs wait in a cluster's queue.
    [[nodiscard]] virtual Moment now() const = 0;
};

/// Returns the runner that uses all cores of this computer.
Runner& thisComputer();

/// Plays a trial on this thread. Returns nothing if the settings are refused.
Result<std::optional<RunTimes>> runTrialWith(const std::vector<Setting>& settings, ForkPoint& point,
                                             const TrialSetup& setup, const Progress& progress);

} // namespace toroid
