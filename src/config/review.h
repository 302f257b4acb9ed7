// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Warns of settings that conflict with each other, and gives advice on tuning.
void reviewSettings(const ClusterConfig& config, const GeneralSettings& general,
                    const std::vector<Location>& partitionLines, Diagnostics& diagnostics);

} // namespace toroid
