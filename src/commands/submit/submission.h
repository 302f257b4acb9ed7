// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/core/options.h"

namespace toroid {

/// Lets a script that is just `sleep N` or `exit N` decide how the emulated job goes.
void takeOutcomeFromScript(JobRequest& request);

/// The new job's id.
Result<JobId> submit(Invocation& invocation, JobRequest request);

/// `--test-only`: says when and where the job would start, and submits nothing.
Result<> testOnly(Invocation& invocation, const JobRequest& request);

} // namespace toroid
