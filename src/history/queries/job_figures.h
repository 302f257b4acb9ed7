// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/job_history.h"

namespace toroid {

/// What the History page's charts show of the runs that a search finds. Runs that never started are only counted.
struct JobFigures {
    struct SizeClass {
        /// It has the sizes from here to just below twice this.
        std::int64_t smallest = 0;
        std::int64_t runs = 0;
        double meanWaitSeconds = 0;
    };

    struct Share {
        std::string name;
        double unitHours = 0;
    };

    struct TimeUse {
        Seconds requested;
        Seconds used;
    };

    std::int64_t runs = 0;
    std::int64_t started = 0;
    double meanWaitSeconds = 0;
    double unitHours = 0;
    /// Of the time that was asked for, over all runs with a limit.
    double usedShare = 0;
    std::vector<SizeClass> bySize;
    /// Largest first.
    std::vector<Share> byUser;
    std::vector<Share> byAccount;
    /// An even sample, of a few thousand at most.
    std::vector<TimeUse> timeUse;
};

/// Sizes and usage count CPUs or nodes.
Result<JobFigures> readJobFigures(Database& database, const JobSearch& search, bool countsCpus);

} // namespace toroid
