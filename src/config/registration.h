// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The resources that a node reports when it starts. Anything that it doesn't report is taken from slurm.conf.
struct Registration {
    Location where;
    std::optional<int> cpus;
    std::optional<std::int64_t> memoryMb;
    std::optional<std::int64_t> tmpDiskMb;
    /// An amount of 0 means that the node reports none of that GRES.
    Counts gres;
};

/// Maps a node's index to its registration.
using Registrations = std::map<int, Registration>;

/// Marks the nodes that register less than is configured as invalid. A node needs only `memoryPercent` of RealMemory.
void markInvalidNodes(const Registrations& registrations, int memoryPercent, ClusterConfig& config,
                      Diagnostics& diagnostics);

} // namespace toroid
