// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"
#include "config/layout_file.h"

namespace toroid {

/// Reads one item of PowerParameters. Returns false if the item is not modelled.
Result<bool> readPowerParameter(const Setting& item, ClusterConfig& config);

/// Warns if the power cap and the power layout don't fit together. The layouts must have been read already.
void checkPowerCap(const GeneralSettings& general, const ClusterConfig& config, Diagnostics& diagnostics);

/// Warns of power values that the model can't use as they are, and of a second power layout.
void checkPowerLayouts(const std::vector<LayoutFile>& files, const NodeTable& nodes, Diagnostics& diagnostics);

} // namespace toroid
