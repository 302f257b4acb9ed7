// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

#include <memory>

namespace toroid {

struct LoadedConfig {
    std::shared_ptr<const ClusterConfig> config;
    Words warnings;
};

/// Reads a slurm.conf, or the one in a folder, and the files beside it. The error's message has a line for each error.
/// `fallbackVersion` applies unless the files name a release. For a cluster that exists, pass its own, so that its
/// files keep their meaning.
Result<LoadedConfig> loadConfig(const std::string& path, SlurmVersion fallbackVersion = currentSlurmVersion);

/// Like the overload above, but gets each file's text from `reader`.
Result<LoadedConfig> loadConfig(const std::string& path, FileReader reader);
/// Returns a reader that knows only these files, which must outlive it.
FileReader memoryFileReader(const std::vector<ConfigFile>& files);

/// Reads files that are held in memory. slurm.conf must come first.
Result<LoadedConfig> loadConfig(const std::vector<ConfigFile>& files,
                                SlurmVersion fallbackVersion = currentSlurmVersion);

} // namespace toroid
