// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads the general settings of bluegene.conf. The torus's shape comes later, from the midplanes' names in slurm.conf.
TorusConfig readBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, Diagnostics& diagnostics);

/// Reads the parts of bluegene.conf that depend on the torus's shape: the blocks, and the images, which also tell a
/// BlueGene/L from a BlueGene/P.
void finishBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, ClusterConfig& config,
                        Diagnostics& diagnostics);

} // namespace toroid
