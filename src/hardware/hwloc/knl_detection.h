// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

namespace toroid {

/// Returns the modes that hwloc's MemoryMode and ClusterMode attributes name. If an attribute is empty or unknown, the
/// mode is inferred from the NUMA nodes where possible.
KnlModes detectKnlModes(const TopologyCounts& shape, std::string_view memoryMode, std::string_view clusterMode);

} // namespace toroid
