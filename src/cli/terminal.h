// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/shell.h"
#include "launch/slurm_link.h"

namespace toroid::cli {

/// The options that come before the command.
struct GlobalOptions {
    std::string configPath;
    std::string databasePath;
    /// The value of --at.
    std::optional<std::string> moment;
    std::string user;
    std::optional<SlurmAddress> slurm;
    /// The value of --slurm-bin, which a job array needs even without --slurm.
    std::string slurmCommandFolder;
};

/// Loads the configuration that --conf names and prints its warnings. Returns null without --conf.
Result<std::shared_ptr<const ClusterConfig>> loadGivenConfig(const GlobalOptions& global);

/// Prints a result to standard output and standard error, and returns its exit status.
int show(const CommandResult& result);
int showError(std::string_view command, const Error& error);
void showWarnings(const Words& warnings);

} // namespace toroid::cli
