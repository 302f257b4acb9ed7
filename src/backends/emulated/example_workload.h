// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/future_commands.h"

namespace toroid {

/// Generates jobs, drains and reservations that suit the machine and keep it busy through the span. Reservations begin
/// within a day of `present`. The same seed gives the same workload.
FutureCommands exampleWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed);

} // namespace toroid
