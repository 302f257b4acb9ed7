// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/experiment.h"
#include "studies/run_figures.h"

namespace toroid {

enum class TuningGoal : std::uint8_t { MeanWait, Percentile95Wait, Utilization };

constexpr auto tuningGoals = std::to_array<Keyword<TuningGoal>>({
    {TuningGoal::MeanWait, "mean-wait"},
    {TuningGoal::Percentile95Wait, "p95-wait"},
    {TuningGoal::Utilization, "utilization"},
});

struct TuningSetup {
    TuningGoal goal = TuningGoal::MeanWait;
    /// The search stops in time for the proof to end within this.
    Seconds budget{300};
    /// How much longer any account's jobs may take from submission to end, as a fraction.
    double largestLoss = 0.1;
};

/// The first half of a span of history to search on, and the second half to prove the winner on.
struct TuningPeriods {
    ExperimentStart search;
    std::shared_ptr<ForkPoint> proof;
    Time until;

    static Result<TuningPeriods> of(Database& source, TimeSpan span, const ForkPoint::FactKinds& droppedFacts);
};

struct Tuning {
    /// The goal's figure in one period, without and with the settings.
    struct Score {
        TimeSpan span;
        int jobs = 0;
        double before = 0;
        double after = 0;
        double noise = 0;
        /// The account that loses most, beyond its noise, and how much; see TuningSetup::largestLoss.
        std::string loser;
        double loss = 0;
    };

    enum class Outcome : std::uint8_t { Found, NothingBetter, WithinNoise, AccountLoses };

    TuningSetup setup;
    Outcome outcome = Outcome::NothingBetter;
    /// How many sets of settings were tried, and whether the time ran out before the search was over.
    int tried = 0;
    bool ranOutOfTime = false;
    /// The winner of the search, whether or not it passed the proof.
    std::vector<Setting> settings;
    Score search;
    std::optional<Score> proof;
    /// The best settings that the search passed over, because an account lost too much.
    std::optional<std::pair<std::vector<Setting>, Score>> refused;
    /// slurm.conf without and with the settings.
    std::string textBefore;
    std::string textAfter;
    std::optional<Backtest> backtest;

    /// Returns the score's improvement and its noise as fractions of `before`.
    [[nodiscard]] double gainOf(const Score& score) const;
    [[nodiscard]] static double noiseOf(const Score& score)
    {
        return score.before > 0 ? score.noise / score.before : 0;
    }
};

/// Tries scheduler parameters and priority weights. The budget goes by the runner's clock.
Result<Tuning> tune(const TuningPeriods& periods, const TuningSetup& setup, const Progress& progress,
                    Runner& runner = thisComputer());

} // namespace toroid
