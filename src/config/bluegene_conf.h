// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The shape is left to the midplanes' names in slurm.conf.
TorusConfig readBlueGeneConf(const Location& file, const std::vector<ConfigLine>& lines, Diagnostics& diagnostics);

} // namespace toroid
