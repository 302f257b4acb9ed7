// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "launch/spool.h"

namespace toroid {

/// CPUs and GPUs for a job that has started: of each node's, those that the fewest other runs have.
std::vector<NodeSlots> chooseSlots(const Job& job, const ClusterConfig& config, const std::vector<NodeSlots>& taken);

RunOrder runOrderFor(const Job& job, const ClusterState& state, const Spool& spool, std::vector<NodeSlots> nodes);

/// The file of a spool in which a job's environment waits for its start.
std::string environmentFileOf(std::int64_t job);
constexpr std::string_view environmentPrefix = "environment-";
/// The entry of that file that has the job's `--export` with its values. No variable can have this name.
constexpr const char* exportListVariable = "=export";

/// Links Slurm's command names to toroidctl, in a folder that comes first in every job's PATH.
Result<> linkCommands(const Spool& spool);

} // namespace toroid
