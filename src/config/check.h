// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

struct Finding {
    enum class Severity : std::uint8_t { Error, Warning, Advice, NotModelled };

    Severity severity = Severity::Error;
    Location where;
    std::string message;
    /// May be empty.
    std::string suggestion;
};

/// All that there is to say about the configuration at `path`: a slurm.conf, or its folder.
std::vector<Finding> checkConfig(const std::string& path);

/// The same for files held in memory, slurm.conf first, as an editor has them.
std::vector<Finding> checkConfig(const std::vector<ConfigFile>& files);

} // namespace toroid
