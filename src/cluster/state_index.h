// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

/// Upkeep of ClusterState::Index, for apply() alone. A job is taken out before a change and put back after it.
namespace toroid::indexing {

void add(ClusterState& state, const Job& job);
void remove(ClusterState& state, const Job& job);
void sortQueue(ClusterState& state);

} // namespace toroid::indexing
