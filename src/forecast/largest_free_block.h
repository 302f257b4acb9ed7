// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// The largest block, or sub-block, that a short job could start in at once, were it first in the queue. Only on a
/// torus, and nothing if that is full.
std::optional<Allocation> largestFreeBlock(const ClusterState& state);

} // namespace toroid
