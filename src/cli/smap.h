// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/reports/smap.h"

/// The forms of smap that need toroidctl's terminal or standard input.
namespace toroid::cli {

/// Returns nothing if the command isn't smap, has invalid options, or is `smap --resolve`.
std::optional<SmapSettings> parseSmapSettings(const Words& command);

/// Runs `smap -Dc` on a folder of configuration files, without a cluster. Returns the exit status.
int designBlocks(const std::string& configPath, const SmapSettings& settings);

/// Runs `smap -Dc` or smap's screen, and returns the exit status. Returns nothing if smap should print once instead.
std::optional<int> runInteractiveSmap(Backend& cluster, const SmapSettings& settings);

} // namespace toroid::cli
