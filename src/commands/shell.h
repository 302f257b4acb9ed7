// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

std::span<const Program> programs();
/// Finds a command by name. In this file, `extraPrograms` are the commands that are defined outside this folder, such
/// as `bookmark`.
const Program* findProgram(std::string_view name, std::span<const Program> extraPrograms = {});

struct CommandResult {
    std::string output;
    /// The text for standard error, in lines such as `COMMAND: error: ...`.
    std::string messages;
    bool succeeded = true;
    std::optional<JobWait> jobWait;
    /// What the cluster answered to the last command that it accepted, such as the id of a submitted job.
    Reply reply;
    /// Why the command line failed, without the `COMMAND: error:` that `messages` has.
    std::optional<Error> error;
    /// The pause after which `--iterate` wants the command run again.
    std::optional<Seconds> repeatAfter;

    void addWarnings(std::string_view command, const Words& warnings);
    void addError(std::string_view command, const Error& cause);
};

/// Runs one command line. The caller must commit the changes before it shows the result.
CommandResult runCommand(const Words& words, Controller& cluster, const Caller& caller,
                         std::span<const Program> extraPrograms = {});

/// Returns false for help, for the version and for scontrol's host list commands, which work without a cluster.
bool needsCluster(const Words& words);

/// Returns the completions of the last word of `line`: commands, options, or names of objects in the cluster.
Words completions(std::string_view line, const ClusterState& state, std::span<const Program> extraPrograms = {});

} // namespace toroid
