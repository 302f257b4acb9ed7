// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

bool usesMultifactor(const ClusterConfig& config);

/// priority/basic counts down, so that earlier jobs go first.
std::uint32_t basicPriority(std::int64_t earlierSubmissions, int nice);

/// What must follow a change to this configuration, so that new jobs don't pass those with multifactor priorities.
Facts priorityChangeFor(const ClusterConfig& config, const ClusterState& state);

} // namespace toroid
