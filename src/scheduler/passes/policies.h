// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/passes/pass.h"
#include "scheduler/passes/scheduler.h"

namespace toroid {

/// A count of 0 means no limit. The passes that take limits return whether one of them cut the pass short.
struct PassLimits {
    int depth = 0;
    int starts = 0;
    int depthPerPartition = 0;

    [[nodiscard]] bool reached(int tested, int started) const
    {
        return (depth > 0 && tested >= depth) || (starts > 0 && started >= starts);
    }
};

/// Returns the reason to record for a job that EASY or conservative backfilling couldn't start.
WaitReason reasonToWait(Pass& pass, const Job& job, bool isPlanned, bool isBehindAnother);

/// Starts jobs in queue order, with preemption where allowed. The first job that doesn't fit holds back its partition
/// and that partition's nodes. Unless `reviewAll` is set, the pass stops once every partition is held back, and the
/// remaining jobs keep their reasons. Once a task of an array is left waiting, the array's other tasks with the same
/// request are neither tested nor counted against the limits.
bool startInOrder(Pass& pass, PassLimits limits, bool reviewAll);

/// Runs EASY backfilling: a job may jump the queue if it doesn't delay the first waiting job.
void backfillEasy(Pass& pass, Trigger trigger);

struct BackfillOutcome {
    bool wasCutShort = false;
    /// When the earliest start that lies beyond bf_window will come within it. Absent if a running job must end before
    /// then, which causes a pass anyway.
    std::optional<Time> startEntersWindow;
};

/// Runs Slurm's backfill: a job may jump the queue if it delays no job ahead of it that is planned within bf_window.
BackfillOutcome backfillWindow(Pass& pass, const SchedulerConfig& config);

/// Runs conservative backfilling: every job is promised a start, which never moves later, and may move earlier if
/// `compress` is set. Returns the earliest promised start in the future.
std::optional<Time> backfillConservative(Pass& pass, bool compress);

} // namespace toroid
