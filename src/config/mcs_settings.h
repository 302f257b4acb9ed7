// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/mcs.h"
#include "config/config_lines.h"

namespace toroid {

/// Reads MCSPlugin or MCSParameters.
Result<> readMcsSetting(const Setting& setting, McsConfig& mcs);

} // namespace toroid
