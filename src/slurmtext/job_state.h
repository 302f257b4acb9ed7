// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

enum class JobState : std::uint8_t {
    Pending = 0,
    Running = 1,
    Completed = 2,
    Failed = 3,
    Cancelled = 4,
    Timeout = 5,
    NodeFail = 6,
    /// Marks a run in the job history that ended in a requeue. The job itself is pending again.
    Requeued = 7,
    Suspended = 8,
    Preempted = 9,
    /// Reports show this for a running job whose block or nodes are booting. It is never stored in a Job.
    Configuring = 10,
    OutOfMemory = 11,
    /// A real cluster forgot the job before its end was seen.
    Unknown = 12,
    /// Deadline and BootFail occur only on real clusters.
    Deadline = 13,
    BootFail = 14,
};

/// Where a real Slurm printed a state. A name's meaning can depend on that: a REQUEUED job in the queue is waiting
/// again, while a REQUEUED row of sacct is a run that has ended.
enum class StateSource : std::uint8_t { Queue, Accounting };

std::string_view nameOf(JobState state);
std::string_view shortNameOf(JobState state);

/// Parses a name that nameOf() gives.
Result<JobState> parseJobState(std::string_view longName);

/// Parses a comma-separated list of long or short state names, or `all`, for a filter. COMPLETING and STOPPED, which no
/// job in Toroid is ever in, are accepted and match nothing.
Result<std::vector<JobState>> parseJobStates(std::string_view list);

/// Maps any long or short name that a real Slurm prints to the nearest state that Toroid has.
std::optional<JobState> parseReportedState(std::string_view name, StateSource source);

} // namespace toroid
