// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"
#include "config/config_lines.h"
#include "layouts/layout.h"

namespace toroid {

/// Reads one file of layouts.d, and returns nothing if it has errors. `fullName` is the item of `Layouts=`, such as
/// `power/default`.
std::optional<Layout> readLayoutFile(const Location& file, const std::vector<ConfigLine>& lines,
                                     std::string_view fullName, const NodeTable& nodes, Diagnostics& diagnostics);

} // namespace toroid
