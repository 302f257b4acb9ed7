// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads the syntax of `sacctmgr dump`. In `User - 'ann':Fairshare=2` the first setting is User=ann.
std::vector<ConfigLine> readDumpLines(const ConfigFile& file, Diagnostics& diagnostics);

/// Reads one of sacctmgr's Max... and Grp... limits. Returns false if the key is not modelled.
Result<bool> readLimitSetting(const Setting& setting, Limits& limits);

} // namespace toroid
