// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/shell.h"
#include "launch/slurm_link.h"

namespace toroid::cli {

/// What comes before the command.
struct GlobalOptions {
    std::string configPath;
    std::string databasePath;
    std::optional<std::string> moment;
    std::string user;
    std::optional<SlurmAddress> slurm;
};

/// That of --conf, whose warnings are shown; null without one.
Result<std::shared_ptr<const ClusterConfig>> configIn(const GlobalOptions& global);

/// Sends a transcript to standard output and standard error, and gives the exit status that goes with it.
int show(const CommandResult& transcript);
int showError(std::string_view command, const Error& error);
void showWarnings(const Words& warnings);

} // namespace toroid::cli
