// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Fills in the topologies, and the switches if the default one is a tree.
void readTopologyYaml(const ConfigFile& file, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
