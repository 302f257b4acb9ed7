// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Returns the switches in the order of their lines, each with its level and all the nodes below it.
std::vector<Switch> readTopologyConf(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                                     Diagnostics& diagnostics);

} // namespace toroid
