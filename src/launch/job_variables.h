// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "launch/records.h"

namespace toroid {

/// `2(x3),1`.
std::string foldCounts(const std::vector<int>& counts);

/// The SLURM_* variables of a job that has these slots, as its script or salloc's shell gets them.
Environment jobVariables(const Job& job, const ClusterState& state, const std::vector<NodeSlots>& given);
/// Those that a step adds or changes.
Environment stepVariables(const Step& step);
/// Those of the node that a process counts as being on.
Environment nodeVariables(const NodeSlots& node, int index, const ClusterConfig& config);

/// Whether a variable describes a job or a step, and so must not pass from one to another that it submits.
bool describesJob(std::string_view name);

} // namespace toroid
