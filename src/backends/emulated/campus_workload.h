// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/future_inputs.h"

namespace toroid {

/// Generates the campus example's workload: jobs on whole nodes, on a few cores and on GPUs, arrays, and two
/// reservations that begin within a day of `present`.
FutureInputs generateCampusWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed);

} // namespace toroid
