// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

namespace toroid {

/// Reads the output of `lstopo --of xml` from hwloc 1 or 2. `path` is used only as the location of an error.
Result<NodeTopology> readTopologyXml(std::string_view text, std::string_view path);

/// Reads the whole computer's topology, even if this process is confined to a part of it.
Result<NodeTopology> readThisComputer();

} // namespace toroid
