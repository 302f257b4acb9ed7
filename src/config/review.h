// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Looks at the settings together: warns of those that defeat each other, and gives tuning advice.
void review(const ClusterConfig& config, const GeneralSettings& general, const std::vector<Location>& partitionLines,
            Diagnostics& diagnostics);

} // namespace toroid
