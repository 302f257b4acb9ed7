// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/passes/pass.h"
#include "scheduler/passes/scheduler.h"

namespace toroid {

/// Counts of 0 mean no limit. Each pass below returns whether a limit cut it short.
struct PassLimits {
    int depth = 0;
    int starts = 0;
    int depthPerPartition = 0;

    [[nodiscard]] bool reached(int tested, int started) const
    {
        return (depth > 0 && tested >= depth) || (starts > 0 && started >= starts);
    }
};

/// For a job that the textbook policies couldn't start.
WaitReason reasonToWait(Pass& pass, const Job& job, bool isPlanned, bool someoneAhead);

/// Starts jobs in queue order, preempting if they may. The first that doesn't fit holds back its partition, and that
/// partition's nodes. Unless `reviewAll`, it stops when every partition is held back, and the jobs beyond keep their
/// reasons.
bool startInOrder(Pass& pass, PassLimits limits, bool reviewAll);

/// EASY backfilling: a job may jump the queue if it doesn't delay the first job that waits.
void backfillEasy(Pass& pass, Trigger trigger);

/// Slurm's backfill: a job may jump the queue if it delays none ahead of it that should start within the window.
bool backfillWindow(Pass& pass, const SchedulerConfig& config);

/// Conservative backfilling: every job is promised a start, which may move earlier if `compress` but never later.
/// Returns the first promise that lies ahead.
std::optional<Time> backfillConservative(Pass& pass, bool compress);

} // namespace toroid
