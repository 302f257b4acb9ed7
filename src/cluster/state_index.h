// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

/// Upkeep of ClusterState::Index, for apply() alone. A job is taken out before a change and put back after it.
namespace toroid::indexing {

void add(ClusterState& state, const Job& job);
void remove(ClusterState& state, const Job& job);
/// `sign` is 1 to count the state's unlisted use as busy, and -1 to take it out.
void countUnlisted(ClusterState& state, int sign);
void sortQueue(ClusterState& state);

/// The order of an array's tasks.
struct TaskIndex {
    const ClusterState& state;

    std::optional<int> operator()(JobId id) const { return state.job(id).reference().task; }
};

} // namespace toroid::indexing
