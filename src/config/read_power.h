// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"
#include "config/layout_file.h"

namespace toroid {

/// Reads one item of PowerParameters. Returns false if the item is not modelled.
Result<bool> readPowerParameter(const Setting& item, ClusterConfig& config);

/// Warns if the power cap is too low for any job, or if the power layout lacks the watts of some nodes. The layouts
/// must have been read already.
void checkPowerCap(const GeneralSettings& general, const ClusterConfig& config, Diagnostics& diagnostics);

/// Warns of values that powerFaultsOf() finds wrong, and of a second power layout, whose watts are not used.
void checkPowerLayouts(const std::vector<LayoutFile>& files, const NodeTable& nodes, Diagnostics& diagnostics);

} // namespace toroid
