// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

namespace toroid {

/// The wall-clock time that one kind of scheduling pass took, on the computer that ran it.
struct PassStatistics {
    std::int64_t count = 0;
    std::optional<Time> lastAt;
    std::int64_t lastMicroseconds = 0;
    std::int64_t maxMicroseconds = 0;
    std::int64_t totalMicroseconds = 0;
    /// The depth is the number of jobs that a pass tested.
    std::int64_t lastDepth = 0;
    std::int64_t totalDepth = 0;
    std::int64_t lastQueueLength = 0;
    std::int64_t totalQueueLength = 0;
};

/// The figures that sdiag reports. They are stored outside the journal, because timings differ between identical runs.
struct Statistics {
    Time since;
    std::int64_t submitted = 0;
    std::int64_t started = 0;
    std::int64_t completed = 0;
    std::int64_t cancelled = 0;
    std::int64_t failed = 0;
    std::int64_t backfilled = 0;
    PassStatistics main;
    PassStatistics backfill;
};

} // namespace toroid
