// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

namespace toroid {

struct NodeLine {
    std::string text;
    /// The notes tell the user which values were inferred, averaged or left out.
    Words notes;
};

/// Returns the node's line for slurm.conf, as `slurmd -C` prints it. `fallbackName` is used if the topology names no
/// host.
NodeLine nodeLineOf(const NodeTopology& topology, std::string_view fallbackName);

} // namespace toroid
