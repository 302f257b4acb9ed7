// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"
#include "config/config_lines.h"
#include "layouts/layout.h"

namespace toroid {

/// One file of layouts.d. `fullName` is as Layouts has it: `power/default`. Nothing if it has errors.
std::optional<Layout> readLayoutFile(const Location& file, const std::vector<ConfigLine>& lines,
                                     std::string_view fullName, const NodeTable& nodes, Diagnostics& diagnostics);

} // namespace toroid
