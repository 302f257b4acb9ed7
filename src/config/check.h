// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Returns all findings about the configuration at `path`, which is a slurm.conf or its folder.
std::vector<Finding> checkConfig(const std::string& path);

/// Returns all findings about files that are held in memory. slurm.conf must come first.
std::vector<Finding> checkConfig(const std::vector<ConfigFile>& files,
                                 SlurmVersion fallbackVersion = currentSlurmVersion);

} // namespace toroid
