// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Starts the job supervisor: the process that runs the job described in a run folder and writes the outcome there. It
/// doesn't depend on the server, so the job keeps running if the server stops.
Result<> startJobSupervisor(const LockableFolder& run);

/// The hidden toroidctl subcommand that runs a job supervisor. A server that was started before an upgrade calls the
/// upgraded toroidctl by this name, so the name must not change.
constexpr const char* jobSupervisorCommand = "shepherd";

/// Runs a job supervisor. It expects the run folder's lock as descriptor 3.
int jobSupervisorMain(const std::string& folder);

/// Kills the processes of a job whose supervisor has died. Returns true once none is left.
bool killLeftoverProcesses(const RunSpec& spec);

} // namespace toroid
