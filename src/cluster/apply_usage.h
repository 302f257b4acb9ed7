// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// The part of apply() that keeps the usage of associations and QOS.
namespace toroid {

/// Adds a run that has just ended to the state's usage.
void chargeUsage(ClusterState& state, const Job& job);

/// Adds what a job has used so far of the nodes that it is about to lose.
void chargeLostNodes(ClusterState& state, const Job& job, const JobResized& fact);

void resetUsage(ClusterState& state, const UsageReset& fact);

} // namespace toroid
