// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

std::span<const Program> programs();
/// `more` has programs from the layers above, here and below.
const Program* findProgram(std::string_view name, std::span<const Program> more = {});

struct CommandResult {
    std::string output;
    /// Warnings and the error, each line as `COMMAND: error: ...`.
    std::string messages;
    bool succeeded = true;
    std::optional<JobWait> attendance;
    /// What the cluster answered to the last command that it accepted, such as the id of a submitted job.
    Reply reply;
    /// Why the command line failed, without the `COMMAND: error:` that `messages` has.
    std::optional<Error> error;

    void addWarnings(std::string_view command, const Words& warnings);
    void addError(std::string_view command, const Error& cause);
};

/// Runs one command line, given as words. The caller commits before it shows the transcript.
CommandResult runCommand(const Words& words, Controller& cluster, const Caller& caller,
                         std::span<const Program> more = {});

/// Help, and scontrol's work on host lists, are the same on any cluster.
bool needsCluster(const Words& words);

/// What the last word of `line` could be: a command, an option, or the name of something in the cluster.
Words completions(std::string_view line, const ClusterState& state, std::span<const Program> more = {});

} // namespace toroid
