// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// Returns the request that sbatch would submit for these arguments. The Submit form validates its input with this.
Result<JobRequest> parseSbatch(Arguments arguments, const Caller& caller, Time now, const ClusterConfig& config);

} // namespace toroid
