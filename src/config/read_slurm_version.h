// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

std::string formatSlurmVersion(SlurmVersion version);
/// Parses `24.11`, or `24.11.5`, whose last number makes no difference.
Result<SlurmVersion> parseSlurmVersion(std::string_view text);

/// Returns the release whose defaults and rules apply: the one that toroid.conf's `SlurmVersion=` names, else 22.05 for
/// a cluster that needs a plugin of an old release, else `fallback`. Gives advice if the choice changes a default.
SlurmVersion readSlurmVersion(const std::vector<ConfigLine>& toroidConf, const GeneralSettings& general,
                              bool isBlueGene, SlurmVersion fallback, Diagnostics& diagnostics);

/// Returns the plugin that the release uses if `key` isn't set, or empty text if all releases use the same.
std::string_view defaultPluginOf(std::string_view key, SlurmVersion version);

} // namespace toroid
