// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// sinfo counts what all jobs use of a node, even those that squeue doesn't show.
namespace toroid {

/// What the state's own jobs take of a node.
NodeShare listedUseOf(int node, const ClusterState& state);

/// The changes after which the state has as much in use as `used` says, which has a share for each node or is empty.
std::vector<NodeShare> unlistedUseAfterPoll(std::span<const NodeShare> used, const ClusterState& state);

/// The changes that make room for a job that starts: the unlisted jobs in its way must have ended.
std::vector<NodeShare> unlistedUseAfterStart(const Resources& taken, const ClusterState& state);

} // namespace toroid
