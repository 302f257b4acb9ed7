// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "launch/spool.h"

namespace toroid {

/// Chooses the CPUs and GPUs of a job that has started. On each node it takes those that the fewest other runs use.
std::vector<NodeSlots> chooseSlots(const Job& job, const ClusterConfig& config,
                                   const std::vector<NodeSlots>& slotsInUse);

RunSpec runSpecFor(const Job& job, const ClusterState& state, const Spool& spool, std::vector<NodeSlots> nodes);

/// Describes the resources that a running step was granted. The server signs the result.
Result<StepCredential> stepCredentialFor(JobId id, int number, const ClusterState& state);

/// Links Slurm's command names to toroidctl, in a folder that comes first in every job's PATH.
Result<> linkCommands(const Spool& spool);

} // namespace toroid
