// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// Returns the options of the run's SubmitLine, if it has one that can be read. Those of `#SBATCH` lines aren't in it.
std::optional<JobRequest> optionsOfSubmitLine(const JobRecord& run);

/// Returns the run's Constraints, or else the constraint in its SubmitLine.
std::string constraintOf(const JobRecord& run);

} // namespace toroid
