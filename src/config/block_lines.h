// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Whether it is one of bluegene.conf's `MPs=` lines.
bool definesBlocks(const ConfigLine& line);

/// The blocks of those lines, and the implicit full-system block. All else of the torus must be known.
std::vector<BlockDefinition> readBlockLines(const Location& file, const std::vector<ConfigLine>& lines,
                                            const ClusterConfig& config, Diagnostics& diagnostics);

/// The usual spelling of a key that names an image.
std::optional<std::string_view> imageKindOf(std::string_view key);
Result<Image> readImage(const Setting& setting, const TorusConfig& torus);

} // namespace toroid
