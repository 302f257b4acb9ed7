// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/shell.h"

namespace toroid {

/// What a command line would do.
struct DryRunResult {
    CommandResult transcript;
    ClusterState before;
    ClusterState after;
    /// Jobs that it would end, requeue or suspend, at once or by leaving them no time.
    std::vector<JobId> stopped;
};

/// Tries a command line on a copy of the state. The scheduler doesn't run.
DryRunResult dryRun(const Words& words, const ClusterState& state, const Caller& caller);

/// The same for reconfiguring with these files, or why that would be refused.
Result<DryRunResult> tryReconfiguring(const std::vector<ConfigFile>& files, const ClusterState& state,
                                      const Actor& actor);

/// The caller, with `input` on standard input unless it is empty.
Caller withInput(Caller caller, const std::string& input);

/// What one would type into a shell: the quoted words, and any input as a here-document.
std::string shellText(const Words& words, const std::string& input);

} // namespace toroid
