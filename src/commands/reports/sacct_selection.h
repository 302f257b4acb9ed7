// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/job_names.h"

namespace toroid {

/// Parses `--jobs`. With `--whole-hetjob`, the id of a component stands for all components, or for just that one.
Result<std::vector<JobSelector>> parseSacctSelectors(Invocation& invocation, const Options& options);

/// Returns the runs that sacct's options select, in order of job id, with each job's oldest run first. With
/// `--truncate`, their times are cut to the span that was asked for.
Result<std::vector<JobRecord>> selectSacctRuns(Invocation& invocation, const Options& options,
                                               const std::vector<JobSelector>& selectors);

/// Removes the first run from the list. With `foldsArrayTasks`, the following tasks of its array go too if they never
/// started and ended in the same way. Returns the array indexes if several runs were removed.
std::vector<int> takeTasksOfNextLine(std::span<const JobRecord>& runs, bool foldsArrayTasks);

} // namespace toroid
