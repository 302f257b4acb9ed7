// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

#include <map>

namespace toroid {

/// The nodes that `scontrol create` made: for each name, the rest of its NodeName line.
using DynamicNodes = std::map<std::string, std::string>;

DynamicNodes dynamicNodesOf(const ClusterConfig& config);

/// Checks the settings of `scontrol create NodeName=`, and returns them as they would stand in slurm.conf.
Result<std::string> formatDynamicNodeSettings(const std::vector<Setting>& settings, const ClusterConfig& config);

/// Returns the configuration with exactly these dynamic nodes. Its files are read again with a line for them, so that
/// they join node sets, partitions and switches as any node would. Nodes that it has already stay as they are.
Result<std::shared_ptr<ClusterConfig>> withDynamicNodes(const ClusterConfig& config, const DynamicNodes& dynamicNodes);

} // namespace toroid
