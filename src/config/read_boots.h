// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/mode_plugins.h"

namespace toroid {

/// Reads slurm.conf's settings for rebooting nodes and for power saving. The partitions must have been read.
void readBootSettings(const ModePlugins& plugins, const GeneralSettings& general, ClusterConfig& config,
                      Diagnostics& diagnostics);

/// Parses seconds, or a word for never, which gives `unlimited`.
Result<Seconds> parsePowerSavingTime(std::string_view text);

} // namespace toroid
