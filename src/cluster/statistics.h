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
    /// The depth is the number of jobs that a pass looked at.
    std::int64_t lastDepth = 0;
    std::int64_t totalDepth = 0;
    std::int64_t lastQueueLength = 0;
    std::int64_t totalQueueLength = 0;
    /// The jobs within the depth that backfill didn't try to place, because of a hold, a dependency or a limit.
    std::int64_t lastSkipped = 0;
    std::int64_t totalSkipped = 0;
};

/// The figures that sdiag reports. They are stored outside the journal, because the same inputs must give the same
/// journal, and timings vary.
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
    /// The jobs that were backfilled before `since`.
    std::int64_t backfilledEarlier = 0;
    /// The backfilled components of heterogeneous jobs, which only a real cluster has.
    std::int64_t backfilledComponents = 0;

    /// Returns what `sdiag -r` leaves.
    [[nodiscard]] Statistics afterReset(Time now) const
    {
        return {.since = now, .backfilledEarlier = backfilledEarlier + backfilled};
    }
};

} // namespace toroid
