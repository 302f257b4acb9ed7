// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

/// Maintains ClusterState::Index; only apply() should call these. A job is removed from the index before a change and
/// added again after it.
namespace toroid::indexing {

void add(ClusterState& state, const Job& job);
void remove(ClusterState& state, const Job& job);
/// `sign` is 1 to add the state's unlisted use to the busy resources, and -1 to subtract it.
void countUnlisted(ClusterState& state, int sign);
void sortQueue(ClusterState& state);
void sortUsage(ClusterState& state);
/// Returns the usage of the job's user in its account, and adds an empty one if there is none.
Usage& usageRecordFor(ClusterState& state, const Job& job);
/// Whether the index lists as many jobs as the state has, and its Load counts as many running and waiting jobs as it
/// lists. It is cheap enough to check at each event.
bool isConsistent(const ClusterState& state);

/// Maps a task's internal id to its array index, by which Index::arrays is sorted.
struct TaskIndex {
    const ClusterState& state;

    std::optional<int> operator()(JobId id) const { return state.job(id).userFacingId().arrayIndex; }
};

} // namespace toroid::indexing
