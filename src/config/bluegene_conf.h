// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The general settings. The shape is left to the midplanes' names in slurm.conf.
TorusConfig readBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, Diagnostics& diagnostics);

/// The rest, which depends on the machine's shape: the images, and with them the generation, and the blocks.
void finishBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, ClusterConfig& config,
                        Diagnostics& diagnostics);

} // namespace toroid
