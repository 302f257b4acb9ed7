// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

namespace toroid {

/// The modes that hwloc's MemoryMode and ClusterMode attributes name. One that is empty or unknown is inferred from
/// the machine's shape, where that tells it.
KnlModes detectKnlModes(const TopologyCounts& shape, std::string_view memoryMode, std::string_view clusterMode);

} // namespace toroid
