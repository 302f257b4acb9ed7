// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads the `FrontendName=` lines of slurm.conf.
void readFrontEndLines(const std::vector<ConfigLine>& lines, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
