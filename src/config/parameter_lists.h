// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Returns the settings of a slurm.conf without SchedulerParameters.
SchedulerConfig defaultSchedulerParameters();

/// Reads a setting whose value is a list of parameters, such as SchedulerParameters. Returns false for any other key.
bool readParameterList(const Location& where, const Setting& setting, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
