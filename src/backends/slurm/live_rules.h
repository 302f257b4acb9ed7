// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/slurm_status.h"
#include "cluster/cluster_state.h"

namespace toroid {

/// Whether it is one of Slurm's own commands, rather than one of Toroid's.
bool isSlurmCommand(const Words& words);

enum class CommandScope : std::uint8_t { Reads, OwnJobs, Administers };

/// What one of Slurm's commands would touch. In doubt, it administers.
CommandScope scopeOf(const Words& words, const ClusterState& state, const std::string& user);

/// Why nothing of this reach would be sent; empty if it would.
std::string obstacleTo(CommandScope reach, const SlurmStatus& status);
/// The same for a command line, which may also be one that this cluster can't carry out.
std::string obstacleTo(const Words& words, const ClusterState& state, const SlurmStatus& status);

} // namespace toroid
