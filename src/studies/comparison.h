// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/load_history.h"

namespace toroid {

/// Compares several runs of the same workload. The first run is the baseline.
struct Comparison {
    /// How one user's waits differ from the baseline.
    struct WaitChange {
        std::string user;
        int jobs = 0;
        int earlier = 0;
        int later = 0;
        double meanWaitChangeSeconds = 0;
    };

    struct Run {
        std::string path;
        /// What the fork changed, or else the file's name.
        std::string label;
        std::int64_t unitCount = 0;
        /// The number of jobs that started in this run, whether or not they did in the others.
        int started = 0;
        /// The wait figures cover the jobs that started in every run.
        double meanWaitSeconds = 0;
        Seconds medianWait{};
        Seconds wait95{};
        double meanBoundedSlowdown = 0;
        int earlier = 0;
        int later = 0;
        /// The users whose waits changed, with the greatest gain first.
        std::vector<WaitChange> shifts;
        /// The load figures cover the span that all runs have in common.
        double utilization = 0;
        /// The share of the machine that stood idle while jobs were waiting for at least that much.
        double fragmentation = 0;
        /// The energy used, or 0 without a power layout.
        double joules = 0;
        LoadSeries load;
    };

    /// The name of the baseline's cluster.
    std::string cluster;
    TimeSpan span;
    int commonJobs = 0;
    std::vector<Run> runs;
};

Result<Comparison> compareRuns(const Words& paths);

} // namespace toroid
