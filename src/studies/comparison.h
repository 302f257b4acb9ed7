// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/load_history.h"

namespace toroid {

/// Runs of the same work, side by side. The first is the baseline.
struct Comparison {
    /// Those who wait less or longer than in the baseline.
    struct Shift {
        std::string user;
        int jobs = 0;
        int earlier = 0;
        int later = 0;
        double meanWaitChangeSeconds = 0;
    };

    struct Run {
        std::string path;
        /// What was changed, or else the file's name.
        std::string label;
        std::int64_t unitCount = 0;
        /// All that it has started, whether or not the others have.
        int started = 0;
        /// These are over the jobs that have started in every run.
        double meanWaitSeconds = 0;
        Seconds medianWait{};
        Seconds wait95{};
        double meanBoundedSlowdown = 0;
        int earlier = 0;
        int later = 0;
        /// The greatest gain first.
        std::vector<Shift> shifts;
        /// These are over the span that all runs cover.
        double utilization = 0;
        /// The share of the machine that stood idle while jobs were waiting for at least that much.
        double fragmentation = 0;
        /// 0 without a power layout.
        double joules = 0;
        LoadSeries load;
    };

    /// The baseline's.
    std::string cluster;
    TimeSpan span;
    int commonJobs = 0;
    std::vector<Run> runs;
};

Result<Comparison> compareRuns(const Words& paths);

} // namespace toroid
