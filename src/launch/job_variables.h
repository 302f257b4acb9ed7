// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "launch/records.h"

namespace toroid {

/// Formats counts as Slurm's variables do, for example `2(x3),1`.
std::string foldCounts(const std::vector<int>& counts);

/// Returns the SLURM_* variables that a batch script or salloc's shell gets. `nodeSlots` has the job's CPUs and GPUs.
Environment jobVariables(const Job& job, const ClusterState& state, const std::vector<NodeSlots>& nodeSlots);
/// Returns the variables that a step adds or changes.
Environment stepVariables(const Step& step);
/// Returns the variables that describe the node, real or virtual, that a process runs on. `nodeId` is the node's
/// position in its job or step.
Environment nodeVariables(const NodeSlots& node, int nodeId, const ClusterConfig& config);

/// Whether a variable describes a job or a step. A job must not pass such variables on to jobs that it submits.
bool isJobVariable(std::string_view name);

} // namespace toroid
