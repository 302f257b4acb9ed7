// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Returns the single changes that are worth trying on this configuration, the likeliest to help first.
std::vector<Setting> tuningMovesFrom(const ClusterConfig& config);

} // namespace toroid
