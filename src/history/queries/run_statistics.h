// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/job_history.h"

namespace toroid {

/// The statistics of finished runs that the History page charts. Runs that never started count only in `runs`.
/// Sizes are in units, which are CPUs or nodes as readRunStatistics() is told, and `unitHours` is size times run time.
struct RunStatistics {
    struct SizeClass {
        /// The class covers the sizes from this value up to, but excluding, twice this value.
        std::int64_t smallest = 0;
        std::int64_t runs = 0;
        double meanWaitSeconds = 0;
    };

    /// One user's or one account's usage.
    struct Share {
        std::string name;
        double unitHours = 0;
    };

    /// One run's time limit and run time.
    struct TimeUse {
        Seconds requested;
        Seconds used;
    };

    std::int64_t runs = 0;
    /// How many of `runs` started.
    std::int64_t started = 0;
    double meanWaitSeconds = 0;
    double unitHours = 0;
    /// The used fraction of the requested time, over all runs with a time limit.
    double usedFractionOfLimits = 0;
    std::vector<SizeClass> bySize;
    /// These two lists have the largest usage first.
    std::vector<Share> byUser;
    std::vector<Share> byAccount;
    /// An evenly spaced sample of at most a few thousand runs.
    std::vector<TimeUse> timeUse;
};

/// Sizes and usage are counted in CPUs if `countsCpus` is set, and otherwise in nodes.
Result<RunStatistics> readRunStatistics(Database& database, const JobSearch& search, bool countsCpus);

} // namespace toroid
