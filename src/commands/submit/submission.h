// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/submit/het_job_options.h"

namespace toroid {

/// Sets the emulated run time and exit code if the script is only `sleep N` or `exit N`.
void setOutcomeFromScript(JobRequest& request);

/// Submits the request and returns the new job's id.
Result<JobId> submit(Invocation& invocation, JobRequest request, LaterComponents laterComponents = {});

/// Implements `--test-only`: reports when and where the job would start, and submits nothing.
Result<> reportExpectedStart(Invocation& invocation, const JobRequest& request);

} // namespace toroid
