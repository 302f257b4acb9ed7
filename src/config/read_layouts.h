// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"
#include "config/layout_file.h"

namespace toroid {

/// Reads the layouts that `Layouts=` names from layouts.d in `folder`, and adds them to the configuration. The nodes
/// must have been read already.
std::vector<LayoutFile> readLayouts(const std::string& folder, const GeneralSettings& general,
                                    ConfigLineReader& lineReader, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
