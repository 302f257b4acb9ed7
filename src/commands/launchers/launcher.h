// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

#include <map>

namespace toroid {

/// Everything that a launcher (poe or runjob) needs to know about a step.
struct StepPlan {
    /// srun's options. The operands are the program and its arguments.
    const Options* options = nullptr;
    /// The step's size and network. With `--launch-cmd` outside a running job, these come from the options alone.
    Step step;
    /// The step's nodes. The list is empty outside a job.
    Words nodeNames;
    /// srun's working directory, if it differs from this process's.
    std::string folder;
    /// On a torus, the name of the job's block. It is empty outside a job.
    std::string block;
    /// If the step has only a part of that block, the location of its first c-node and its size in A, X, Y, Z and E.
    std::string corner;
    std::string shape;
};

/// Returns the plan for a step that has been given its nodes within `job`.
Result<StepPlan> planWithinJob(const Options& options, const Step& step, const Job& job, const ClusterState& state);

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

/// If the cluster's launcher is poe, refuses the options that poe lacks, and adds to `request.network` the protocols
/// that the program uses. `job` is the job that gets the step, or null for a new job.
Result<> adaptToLauncher(const Invocation& invocation, const Options& options, const Job* job, JobRequest& request);

/// Implements `srun --launch-cmd`. `job` is the job that gets the step, or null for a new job.
Result<> printLaunchCommand(Invocation& invocation, const Options& options, const Job* job, const JobRequest& request);

} // namespace toroid
