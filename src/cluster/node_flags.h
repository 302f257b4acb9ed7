// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// What Slurm shows of a node beside its base state.
namespace toroid {

/// The reason of a node that State=POWER_DOWN_ASAP has drained. Powering down ends that drain.
constexpr std::string_view powerDownAsapReason = "POWER_DOWN_ASAP";

/// Returns the nodes on which backfill has planned a waiting job. This reads the whole queue.
Bitset plannedNodes(const ClusterState& state);

/// Returns the node's status with what a requested reboot adds: a reason and, with ASAP, a drain.
NodeStatus shownStatusOf(int node, const ClusterState& state);

/// Returns flags such as `DRAIN` and `POWERED_DOWN`, in the order of `scontrol show node`.
Words nodeFlagsOf(int node, const ClusterState& state, bool isPlanned);

} // namespace toroid
