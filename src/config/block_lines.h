// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Parses a list of midplanes, which may leave out the prefix of their names.
Result<Bitset> parseMidplanes(const std::string& list, const ClusterConfig& config);

/// Returns whether the line is one of bluegene.conf's `MPs=` lines.
bool definesBlocks(const ConfigLine& line);

/// Returns the blocks that one `MPs=` line defines.
Result<std::vector<BlockDefinition>> readBlockLine(const ConfigLine& text, const ClusterConfig& config);

/// Returns the blocks that the `MPs=` lines define, and the implicit ones: the whole machine, or the box that the
/// defined blocks make together. The torus's other settings must have been read already.
std::vector<BlockDefinition> readBlockLines(const Location& file, const std::vector<ConfigLine>& lines,
                                            const ClusterConfig& config, Diagnostics& diagnostics);

/// Returns the standard spelling of a key such as MloaderImage, or nothing if the key doesn't name an image.
std::optional<std::string_view> imageKindOf(std::string_view key);
Result<Image> readImage(const Setting& setting, const TorusConfig& torus);

} // namespace toroid
