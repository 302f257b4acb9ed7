// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// What a node says it has when it starts. What it doesn't mention is as configured.
struct Registration {
    Location where;
    std::optional<int> cpus;
    std::optional<std::int64_t> memoryMb;
    /// A name with the amount 0 says that there is none.
    Counts gres;
};

/// By node.
using Registrations = std::map<int, Registration>;

/// Makes the nodes that register less than is configured start out invalid. `memoryPercent` of RealMemory is enough.
void invalidateShortNodes(const Registrations& registrations, int memoryPercent, ClusterConfig& config,
                          Diagnostics& diagnostics);

} // namespace toroid
