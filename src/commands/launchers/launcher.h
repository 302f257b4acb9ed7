// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"
#include "commands/core/invocation.h"
#include "commands/core/options.h"

#include <map>

namespace toroid {

/// A step as srun hands it to a launcher.
struct StepPlan {
    /// srun's own, with the program and its arguments as operands.
    const Options* options = nullptr;
    /// The step's size and network. For `--launch-cmd`, it is only what the options say.
    Step step;
    /// Empty for `--launch-cmd`.
    Words nodeNames;
    /// srun's working folder, if that isn't this process's.
    std::string folder;
};

/// A program that starts a step's tasks itself.
struct LaunchCommand {
    Words command;
    /// Beyond the step's own.
    std::map<std::string, std::string> environment;
    /// Files that it needs, by the variable that is to hold each one's path.
    std::map<std::string, std::string> files;

    /// As a shell would take it, but for the files.
    [[nodiscard]] std::string line() const;
};

/// Nothing for the native launcher, as Toroid then starts the tasks. It refuses options that the launcher lacks.
Result<std::optional<LaunchCommand>> launchCommandFor(Launcher launcher, const StepPlan& plan);

/// The step that a request describes by itself, before it has nodes.
Step stepAskedFor(const JobRequest& request);

/// What the cluster's launcher does to srun's request before it is submitted. `job` is the one that the step is for,
/// or null.
Result<> fitToLauncher(const Invocation& invocation, const Options& options, const Job* job, JobRequest& request);

/// `srun --launch-cmd`.
Result<> printLaunchCommand(Invocation& invocation, const Options& options, const JobRequest& request);

} // namespace toroid
