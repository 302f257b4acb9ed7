// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

/// `toroidctl topology [XML]`: a node's line for slurm.conf, from lstopo's XML or else from this computer.
Result<int> topologyCommand(Arguments arguments);

} // namespace toroid::cli
