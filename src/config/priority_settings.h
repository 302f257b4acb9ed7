// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

// The settings of slurm.conf for priority and preemption. Each function returns false if it doesn't handle the key.
namespace toroid {

Result<bool> readPrioritySetting(const Setting& setting, ClusterConfig& config);
Result<bool> readPreemptionSetting(const Setting& setting, ClusterConfig& config);

/// These read one item of PriorityFlags and of PreemptParameters.
Result<bool> readPriorityFlag(const Setting& item, ClusterConfig& config);
Result<bool> readPreemptParameter(const Setting& item, ClusterConfig& config);

} // namespace toroid
