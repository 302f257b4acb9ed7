// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

namespace toroid {

/// What `lstopo --of xml` of hwloc 1 or 2 writes. `path` is only for the error, which reads `path:line: cause`.
Result<NodeTopology> readTopologyXml(std::string_view text, std::string_view path);

/// All of it, even if this process is confined to a part.
Result<NodeTopology> readThisComputer();

} // namespace toroid
