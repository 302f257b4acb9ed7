// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/load_history.h"
#include "studies/backtest.h"
#include "studies/run_figures.h"
#include "studies/runner.h"

#include <cmath>

namespace toroid {

/// Compares several runs (forks or simulations) of the same workload. The first run is the baseline.
struct Comparison {
    /// How the waits of one group of jobs differ from the baseline.
    struct WaitChange {
        std::string group;
        int jobs = 0;
        /// How many of those jobs waited less than in the baseline, and how many waited longer.
        int earlier = 0;
        int later = 0;
        double meanWaitChangeSeconds = 0;
        std::optional<double> noiseSeconds;

        [[nodiscard]] bool isClear() const { return std::abs(meanWaitChangeSeconds) > noiseSeconds.value_or(0); }
    };

    struct Run {
        std::string path;
        /// What the fork changed, or else the file's name.
        std::string label;
        /// The machine's size: its CPUs if jobs share nodes, and otherwise its compute nodes.
        std::int64_t unitCount = 0;
        /// The number of jobs that started in this run, whether or not they did in the others.
        int started = 0;
        /// The waits and the slowdown cover only the jobs that started in every run. Utilisation covers
        /// Comparison::span.
        RunFigures figures;
        /// How far each figure may differ from the baseline's by chance. The baseline has none.
        std::optional<RunFigures> noise;
        /// How many jobs waited less than in the baseline, and how many waited longer.
        int earlier = 0;
        int later = 0;
        /// The groups whose waits changed, beginning with the one whose mean wait fell most.
        std::map<Grouping, std::vector<WaitChange>> waitChanges;
        /// The mean fraction of the machine that stood idle although waiting jobs were asking for it.
        double fragmentation = 0;
        /// The energy used, or 0 without a power layout.
        double joules = 0;
        LoadSeries load;
        /// As trackedResourcesOf() gives them.
        std::vector<Count> resources;

        /// Returns the mean part of a resource that jobs held, or nothing if this run's cluster lacks it.
        [[nodiscard]] std::optional<double> utilizationOf(std::string_view resource) const;
    };

    /// How one figure of a run differs from the baseline's.
    struct Difference {
        double amount = 0;
        std::optional<double> noise;

        [[nodiscard]] bool isClear() const { return std::abs(amount) > noise.value_or(0); }
    };

    /// The name of the baseline's cluster.
    std::string cluster;
    /// The time that the histories of all runs have in common.
    TimeSpan span;
    /// The number of jobs that started in every run.
    int commonJobs = 0;
    std::vector<Run> runs;
    bool hasGpus = false;
    /// Those of the first fork that has them.
    std::string name;
    std::string notes;
    /// The worst backtest among the forks of real histories.
    std::optional<Backtest> backtest;

    /// Returns the resources of any run other than the unit of load and all GPUs, which RunFigures covers.
    [[nodiscard]] Words otherResources() const;

    [[nodiscard]] Difference differenceOf(const Run& run, double RunFigures::* figure) const
    {
        return {run.figures.*figure - runs.front().figures.*figure,
                run.noise ? std::optional(*run.noise.*figure) : std::nullopt};
    }
};

/// Plays each emulated run `repeats` more times with disturbed arrivals, to find the noise.
Result<Comparison> compareRuns(const Words& paths, int repeats = defaultRepeats, const Progress& progress = {},
                               Runner& runner = thisComputer());

} // namespace toroid
