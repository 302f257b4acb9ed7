// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

#include <memory>

namespace toroid {

struct LoadedConfig {
    std::shared_ptr<const ClusterConfig> config;
    Words warnings;
};

/// Reads a slurm.conf, or the one in a folder, and the files that go with it. The error has a line for each fault.
Result<LoadedConfig> loadConfig(const std::string& path);

/// The same from files held in memory, slurm.conf first.
Result<LoadedConfig> loadConfig(const std::vector<ConfigFile>& files);

} // namespace toroid
