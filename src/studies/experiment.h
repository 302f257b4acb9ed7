// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/backtest.h"
#include "studies/runner.h"

namespace toroid {

/// Where an experiment's forks begin, and where their twin is checked.
struct ExperimentStart {
    std::shared_ptr<ForkPoint> point;
    /// It is `point` if enough real jobs came later, and otherwise an earlier one. It is null for an emulated history,
    /// and for one in which no job has started.
    std::shared_ptr<ForkPoint> pointOfBacktest;

    static Result<ExperimentStart> of(Database& source, Time moment, ForkPoint::Future future,
                                      const ForkPoint::FactKinds& droppedFacts);

    /// Runs the backtest that goes with forks up to this time, on a bounded number of jobs.
    [[nodiscard]] Result<std::optional<Backtest>> backtest(Time until, const Progress& progress) const;
};

struct ExperimentOutcome {
    std::optional<Backtest> backtest;
    Words warnings;
};

/// Makes the forks with the runner, and stores the twin's backtest in each.
Result<ExperimentOutcome> runExperiment(const ExperimentStart& start, std::vector<ForkPlan> plans,
                                        const Progress& progress, Runner& runner = thisComputer());

/// A folder of forks.
struct KeptExperiment {
    std::string name;
    std::string notes;
    /// The unchanged fork comes first.
    Words paths;
    Time madeAt;
};

/// Returns the experiments in the folders of this folder, the latest first.
std::vector<KeptExperiment> findExperiments(const std::string& folder);

} // namespace toroid
