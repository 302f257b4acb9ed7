// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

bool usesMultifactor(const ClusterConfig& config);

/// Clamps a priority to 32 bits, without 0, which means held, and the highest value, which means infinite.
std::uint32_t inPriorityRange(std::int64_t priority);

/// priority/basic counts down, so that earlier jobs go first.
std::uint32_t basicPriority(std::int64_t earlierSubmissions, int nice);

/// Returns the facts that renumber the waiting jobs when a new configuration turns priority/multifactor off. Otherwise
/// new jobs would overtake them.
Facts renumberPrioritiesFor(const ClusterConfig& config, const ClusterState& state);

} // namespace toroid
