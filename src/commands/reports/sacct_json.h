// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/job_names.h"

namespace toroid {

/// Prints the runs, with those of their steps that the selectors allow, as `--json` or `--yaml` asks.
Result<> printRunsAsJson(Invocation& invocation, const Options& options, std::span<const JobRecord> runs,
                         const std::vector<JobSelector>& selectors);

} // namespace toroid
