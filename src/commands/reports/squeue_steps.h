// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/job_names.h"
#include "commands/core/options.h"

namespace toroid {

/// Implements `squeue --steps` for these jobs.
Result<> listSteps(Invocation& invocation, const Options& options, const std::vector<const Job*>& jobs,
                   const std::vector<JobSelector>& selectors);

} // namespace toroid
