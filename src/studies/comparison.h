// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/load_history.h"

namespace toroid {

/// Compares several runs (forks or simulations) of the same workload. The first run is the baseline.
struct Comparison {
    /// How one user's waits differ from the baseline.
    struct WaitChange {
        std::string user;
        int jobs = 0;
        /// How many of those jobs waited less than in the baseline, and how many waited longer.
        int earlier = 0;
        int later = 0;
        double meanWaitChangeSeconds = 0;
    };

    struct Run {
        std::string path;
        /// What the fork changed, or else the file's name.
        std::string label;
        /// The machine's size: its CPUs if jobs share nodes, and otherwise its compute nodes.
        std::int64_t unitCount = 0;
        /// The number of jobs that started in this run, whether or not they did in the others.
        int started = 0;
        /// The waits and the slowdown cover only the jobs that started in every run.
        double meanWaitSeconds = 0;
        Seconds medianWait{};
        Seconds percentile95Wait{};
        double meanBoundedSlowdown = 0;
        /// How many jobs waited less than in the baseline, and how many waited longer.
        int earlier = 0;
        int later = 0;
        /// The users whose waits changed, beginning with the one whose mean wait fell most.
        std::vector<WaitChange> waitChangesByUser;
        /// This and the members below cover Comparison::span.
        double utilization = 0;
        /// The mean fraction of the machine that stood idle although waiting jobs were asking for it.
        double fragmentation = 0;
        /// The energy used, or 0 without a power layout.
        double joules = 0;
        LoadSeries load;
    };

    /// The name of the baseline's cluster.
    std::string cluster;
    /// The time that the histories of all runs have in common.
    TimeSpan span;
    /// The number of jobs that started in every run.
    int commonJobs = 0;
    std::vector<Run> runs;
};

Result<Comparison> compareRuns(const Words& paths);

} // namespace toroid
