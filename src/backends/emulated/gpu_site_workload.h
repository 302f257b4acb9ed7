// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/emulated/example_workload.h"

namespace toroid {

/// Generates the workload of the example `tensor`. Its last day before `present` has the troubles that an
/// administrator meets: failed nodes, a user at a limit, GPUs that can't be used, and jobs that can never start.
FutureCommands gpuSiteWorkload(TimeSpan span, Time present, std::uint32_t seed);

} // namespace toroid
