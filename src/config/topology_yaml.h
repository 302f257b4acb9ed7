// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads topology.yaml into the topologies. If the default topology is a tree, its switches become the cluster's.
void readTopologyYaml(const ConfigFile& file, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
