// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// The request that sbatch would make of these arguments. The Submit form checks its input with it.
Result<JobRequest> parseSbatch(Arguments arguments, const Caller& caller, Time now);

} // namespace toroid
