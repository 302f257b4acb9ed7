// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// sinfo counts what all jobs use of a node, including jobs that squeue doesn't list. These functions keep
// ClusterState::unlisted equal to sinfo's count less the use of the listed jobs.
namespace toroid {

/// Returns what the state's jobs use of a node.
NodeShare listedUseOf(int node, const ClusterState& state);

/// Returns the unlisted shares to change so that the state's use equals `nodeUse`, which has a share for each node or
/// is empty.
std::vector<NodeShare> unlistedUseAfterPoll(std::span<const NodeShare> nodeUse, const ClusterState& state);

/// Returns the unlisted shares to reduce so that a starting job fits. The start shows that any unlisted jobs that held
/// its resources have ended.
std::vector<NodeShare> unlistedUseAfterStart(const Resources& jobResources, const ClusterState& state);

} // namespace toroid
