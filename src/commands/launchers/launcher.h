// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

#include <map>

namespace toroid {

/// Everything that a launcher (poe or runjob) needs to know about a step.
struct StepPlan {
    /// srun's options. The operands are the program and its arguments.
    const Options* options = nullptr;
    /// The step's size and network. With `--launch-cmd` no nodes are allocated, so these come from the options alone.
    Step step;
    /// The step's nodes. The list is empty with `--launch-cmd`.
    Words nodeNames;
    /// srun's working directory, if it differs from this process's.
    std::string folder;
};

/// The command line, environment and files with which a launcher is started.
struct LaunchCommand {
    Words command;
    /// Variables to set in addition to the step's environment.
    std::map<std::string, std::string> environment;
    /// The contents of the files that the launcher needs. Each key is the variable that must hold the file's path.
    std::map<std::string, std::string> files;

    /// Returns the variables and the command as a shell line. The files are left out.
    [[nodiscard]] std::string line() const;
};

/// Returns the launcher's command, or nothing for the native launcher, where Toroid starts the tasks itself. Fails on
/// options that the launcher doesn't support.
Result<std::optional<LaunchCommand>> launchCommandFor(Launcher launcher, const StepPlan& plan);

/// Builds the command for runjob, the launcher of a BlueGene/Q. `extraArguments` come from `--launcher-opts`.
Result<LaunchCommand> runjobCommand(const StepPlan& plan, const Words& extraArguments);

/// Checks and adjusts srun's request for the cluster's launcher. `job` is the job that gets the step, or null for a new
/// job.
Result<> adaptToLauncher(const Invocation& invocation, const Options& options, const Job* job, JobRequest& request);

/// Implements `srun --launch-cmd`.
Result<> printLaunchCommand(Invocation& invocation, const Options& options, const JobRequest& request);

} // namespace toroid
