// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/layout_file.h"

namespace toroid {

/// Takes the switches of topology/tree from the layout `topology`, in place of a topology.conf.
void readTopologyLayout(const LayoutFile& file, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
