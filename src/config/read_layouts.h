// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// Reads the layouts that `Layouts=` names from layouts.d in `folder`. The nodes must have been read already.
void readLayouts(const std::string& folder, const GeneralSettings& general, ConfigLineReader& lineReader,
                 ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
