// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/slurm_status.h"
#include "cluster/cluster_state.h"

namespace toroid {

/// Returns true for Slurm's own commands, and false for Toroid's, such as `why`.
bool isSlurmCommand(const Words& words);

/// Returns true if a Slurm command line certainly changes nothing.
bool isReadOnlyCommand(const Words& words);

enum class CommandScope : std::uint8_t { Reads, OwnJobs, Administers };

/// Returns what a Slurm command line would affect, or Administers if that is unclear. It may run the line on a copy of
/// the state, so call it once and keep the result.
CommandScope scopeOf(const Words& words, const ClusterState& state, const std::string& user);

/// Returns why no command of this scope can be sent now, or an empty string if one can.
std::string whyCannotSend(CommandScope scope, const SlurmStatus& status);

/// Says whether a command line may be sent to a live cluster.
struct CommandJudgement {
    CommandScope scope = CommandScope::Reads;
    /// Why the command can't be sent, or empty if it can.
    std::string obstacle;
    /// Whether unlocking would remove the obstacle.
    bool needsUnlocking = false;
};

/// The window calls this to enable a button. SlurmConnection::send() calls it again, and it is that second call which
/// enforces the lock.
CommandJudgement judgeCommand(const Words& words, const ClusterState& state, const SlurmStatus& status);

} // namespace toroid
