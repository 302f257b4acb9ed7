// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads the `PartitionName=` and `NodeSet=` lines of slurm.conf, once the nodes are known. Gives the line of each
/// partition that it adds.
std::vector<Location> readPartitionLines(const std::vector<ConfigLine>& lines, ClusterConfig& config,
                                         Diagnostics& diagnostics);

} // namespace toroid
