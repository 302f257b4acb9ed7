// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// Returns the largest block or sub-block in which a short job could start now if it were first in the queue. Returns
/// nothing if the machine is full or has no blocks.
std::optional<Allocation> largestFreeBlock(const ClusterState& state);

} // namespace toroid
