// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/mode_plugins.h"

namespace toroid {

/// Reads slurm.conf's settings for rebooting nodes and for powering them down and up: RebootProgram, ResumeTimeout,
/// SuspendTime and SuspendExcNodes.
void readBootSettings(const ModePlugins& plugins, const GeneralSettings& general, ClusterConfig& config,
                      Diagnostics& diagnostics);

} // namespace toroid
