// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads the `PartitionName=` and `NodeSet=` lines of slurm.conf, after the nodes. Returns each partition's line.
std::vector<Location> readPartitionLines(const std::vector<ConfigLine>& lines, ClusterConfig& config,
                                         Diagnostics& diagnostics);

} // namespace toroid
