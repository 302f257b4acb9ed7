// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "studies/fork_point.h"
#include "studies/job_times.h"

namespace toroid {

/// A trial plays a fork point in memory, and keeps only how the jobs fared.
struct TrialSetup {
    /// It begins at the fork point's moment.
    Time until;
    /// How long it may go on after `until`, with later jobs arriving, for the earlier ones to start.
    Seconds longestAwait{};
    /// Unless this is 0, each job arrives up to two minutes late, by lot. One user's jobs keep their order.
    unsigned disturbance = 0;
    /// Whether the jobs that still wait at the end count too, with their waits so far.
    bool countsWaitingJobs = false;
};

Result<RunTimes> runTrial(ForkPoint& point, const TrialSetup& setup, const Progress& progress);

} // namespace toroid
