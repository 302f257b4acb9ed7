// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

namespace toroid {

struct NodeLine {
    std::string text;
    /// What was inferred, evened out or left out.
    Words notes;
};

/// The node's line for slurm.conf, as `slurmd -C` prints it. `fallbackName` serves if the topology names no host.
NodeLine nodeLineOf(const NodeTopology& topology, std::string_view fallbackName);

} // namespace toroid
