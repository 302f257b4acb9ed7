// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "cli/terminal.h"

namespace toroid::cli {

/// Refuses the options and commands that make no sense with `--slurm`.
Result<> checkSlurmOptions(const GlobalOptions& global, const Words& command);

/// Loads the real cluster's current state into memory. Unlike in the window, commands aren't limited to the user's own
/// jobs, because a typed command is deliberate.
Result<std::unique_ptr<Backend>> connectTo(const SlurmAddress& address, const Words& command = {});

/// Runs one of Slurm's own commands with this process's standard streams, and returns its exit status.
Result<int> runSlurmCommand(const SlurmAddress& address, const Words& command);

} // namespace toroid::cli
