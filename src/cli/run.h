// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

/// Opens the cluster that the options name, and runs a Slurm command, a history command or `run FILE` on it. Returns
/// the exit status.
Result<int> runOnCluster(const GlobalOptions& global, const Words& command);

} // namespace toroid::cli
