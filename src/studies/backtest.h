// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "studies/fork_point.h"

namespace toroid {

/// How well an unchanged fork repeats the waits of a real history.
struct Backtest {
    enum class Verdict : std::uint8_t { Good, Rough, Poor };

    /// A group of jobs with a large part of the gap.
    struct Cause {
        /// `partition`, `size` or `period`.
        std::string by;
        std::string group;
        int jobs = 0;
        double realMeanWaitSeconds = 0;
        double twinMeanWaitSeconds = 0;
        /// The group's part of `error`. The parts of all groups of one kind add up to it.
        double error = 0;
        /// What would be likeliest to close the gap.
        std::string input;
    };

    /// The jobs were submitted in this span, and really started.
    TimeSpan span;
    /// How many of them started in the twin, and how many didn't. Only the first are in the figures.
    int jobs = 0;
    int lost = 0;
    double realMeanWaitSeconds = 0;
    double twinMeanWaitSeconds = 0;
    /// How far `error` may be off by chance. It is absent without disturbed runs.
    std::optional<double> noise;
    std::vector<Cause> causes;
    std::vector<SiteFacts::Description> facts;

    /// A real mean below a minute counts as a minute, as polling and prologs alone cause such waits.
    [[nodiscard]] double scaleSeconds() const { return std::max(60.0, realMeanWaitSeconds); }
    [[nodiscard]] double error() const { return (twinMeanWaitSeconds - realMeanWaitSeconds) / scaleSeconds(); }
    [[nodiscard]] Verdict verdict() const;
};

constexpr auto backtestVerdicts = std::to_array<Keyword<Backtest::Verdict>>({
    {Backtest::Verdict::Good, "good"},
    {Backtest::Verdict::Rough, "rough"},
    {Backtest::Verdict::Poor, "poor"},
});

/// Checks the jobs that were submitted from the point's moment up to `until`. Later jobs go on arriving until those
/// have started. `repeats` disturbed runs give the noise.
Result<Backtest> runBacktest(ForkPoint& point, Time until, int repeats, const Progress& progress);

} // namespace toroid
