// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_option.h"

namespace toroid {

/// Returns the rows of the option table that `scontrol update` can change, in the order of UpdateJob's members.
std::span<const JobOptionUpdate> jobOptionUpdates();

/// Returns the strictest rule among the options that the update changes.
Changeable strictestRuleOf(const UpdateJob& update);

/// Returns a copy of the job's request with the update applied.
JobRequest updatedRequest(const Job& job, const UpdateJob& update);

/// Lists the changes, each after a blank, as in ` Name=test Nice=5`.
std::string describeChanges(const UpdateJob& update);

} // namespace toroid
