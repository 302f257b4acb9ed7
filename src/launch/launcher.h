// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"
#include "commands/options.h"
#include "launch/environment.h"

namespace toroid {

/// A step as srun hands it to a launcher.
struct StepPlan {
    /// srun's own, with the program and its arguments as operands.
    const Options* options = nullptr;
    /// The step's size and network. For `--launch-cmd`, it is only what the options say.
    Step step;
    /// Empty for `--launch-cmd`.
    Words nodeNames;
};

/// A program that starts a step's tasks itself.
struct LaunchCommand {
    Words command;
    /// Beyond the step's own.
    Environment environment;
    /// Files that it needs, by the variable that is to hold each one's path.
    std::map<std::string, std::string> files;
};

/// Nothing for the native launcher, as Toroid then starts the tasks. It refuses options that the launcher lacks.
Result<std::optional<LaunchCommand>> launchCommandFor(Launcher launcher, const StepPlan& plan);

} // namespace toroid
