// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// Says in a sentence or two why a run has ended, from its state, its exit code, its signal and what it used.
std::string describeEnding(const JobRecord& run);

/// Returns `signal 9 (SIGKILL)` or `exit code 1`.
std::string describeExit(int exitCode, int signal);

} // namespace toroid
