// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "cli/terminal.h"

namespace toroid::cli {

/// Refuses the options that make no sense beside `--slurm`.
Result<> checkSlurmOptions(const GlobalOptions& global, const Words& command);

/// The real cluster as it is now, in memory. Typing a command is deliberate, so it isn't locked.
Result<std::unique_ptr<Backend>> connectTo(const SlurmAddress& address);

/// Hands one of Slurm's command lines to Slurm, with this process's streams, and gives its exit status.
Result<int> relay(const SlurmAddress& address, const Words& command);

/// `toroidctl --slurm --db FILE record`: until a signal ends it.
int recordCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
