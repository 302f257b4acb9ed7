// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"
#include "history/import/table_layout.h"

namespace toroid::cli {

// The commands that only toroidctl has. main.cpp lists them with their summaries. Each returns either its exit status
// or a result for the caller to print.

Result<CommandResult> backtestCommand(const GlobalOptions& global, Arguments arguments);
Result<int> capmcResumeCommand(const GlobalOptions& global, Arguments arguments);
Result<int> capmcSuspendCommand(const GlobalOptions& global, Arguments arguments);
Result<int> checkCommand(const GlobalOptions& global, Arguments arguments);
Result<CommandResult> compareCommand(const GlobalOptions& global, Arguments arguments);
Result<CommandResult> forkCommand(const GlobalOptions& global, Arguments arguments);
Result<CommandResult> importCommand(const GlobalOptions& global, Arguments arguments);
Result<int> maintainCommand(const GlobalOptions& global, Arguments arguments);
Result<int> peCommand(const GlobalOptions& global, Arguments arguments);
Result<int> recordCommand(const GlobalOptions& global, Arguments arguments);
Result<int> serveCommand(const GlobalOptions& global, Arguments arguments);
Result<CommandResult> simulateCommand(const GlobalOptions& global, Arguments arguments);
Result<CommandResult> sweepCommand(const GlobalOptions& global, Arguments arguments);
Result<int> topologyCommand(const GlobalOptions& global, Arguments arguments);
Result<CommandResult> tuneCommand(const GlobalOptions& global, Arguments arguments);

/// Opens the cluster that the options name, as far as this command needs it.
Result<std::unique_ptr<Backend>> openCluster(const GlobalOptions& global, const Words& command);

/// Opens the cluster that the options name, and runs a Slurm command, a history command or `run FILE` on it. Returns
/// the exit status.
Result<int> runOnCluster(const GlobalOptions& global, const Words& command);

/// Adds the options that say how to read a list of jobs, which `import` and `simulate` share, to a command's own.
std::vector<OptionSpec> withJobListOptions(std::span<const OptionSpec> commandOptions);
Result<ReadingHints> parseReadingHints(const Options& options);

} // namespace toroid::cli
