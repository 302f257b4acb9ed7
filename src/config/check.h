// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// All that there is to say about the configuration at `path`: a slurm.conf, or its folder.
std::vector<Finding> checkConfig(const std::string& path);

/// The same for files held in memory, slurm.conf first, as an editor has them.
std::vector<Finding> checkConfig(const std::vector<ConfigFile>& files);

} // namespace toroid
