// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

/// Runs one of Slurm's command lines on the cluster, and gives its exit status.
using RunOnCluster = Result<int> (*)(const GlobalOptions&, const Words&);

/// `toroidctl pe`: what IBM's poe asks of a resource manager. Returns the exit status.
int peCommand(const GlobalOptions& global, Arguments arguments, RunOnCluster runOnCluster);

} // namespace toroid::cli
