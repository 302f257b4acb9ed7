// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/shell.h"

namespace toroid {

/// Describes what a command line would do to the cluster.
struct DryRunResult {
    CommandResult command;
    ClusterState before;
    ClusterState after;
    /// The jobs that the command would end, requeue or suspend, or whose time limit it would cut below their run time.
    std::vector<JobId> stopped;
};

/// Runs a command line on a copy of the state, without running the scheduler.
DryRunResult dryRun(const Words& words, const ClusterState& state, const Caller& caller);

/// Reconfigures a copy of the state with these files. Fails if the cluster would refuse them.
Result<DryRunResult> dryRunReconfigure(const std::vector<ConfigFile>& files, const ClusterState& state,
                                       const Actor& actor);

/// Returns a caller whose standard input is `input`. An empty `input` leaves the caller unchanged.
Caller withInput(Caller caller, const std::string& input);

/// Formats a command as it would be typed in a shell: quoted words, then any input as a here-document.
std::string shellText(const Words& words, const std::string& input);

} // namespace toroid
