// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Components of one heterogeneous job, in the order of their offsets.
using HetComponents = std::vector<const Job*>;

/// Returns those components of the job's heterogeneous job that are still in the state. Any other job is returned
/// alone.
HetComponents componentsOf(const Job& job, const ClusterState& state);

/// Leaves out the components that have ended, such as one that was cancelled while the others ran on.
HetComponents unfinishedComponentsOf(const Job& job, const ClusterState& state);

} // namespace toroid
