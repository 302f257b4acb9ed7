// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"
#include "config/config_lines.h"

namespace toroid {

/// Reads the syntax of `sacctmgr dump`. In `User - 'ann':Fairshare=2` the first setting is User=ann.
std::vector<ConfigLine> readDumpLines(const ConfigFile& file, Diagnostics& diagnostics);

/// Returns a line's valid settings, and reports the others. It leaves out a user's Partition and Coordinator.
std::vector<AccountingSetting> readDumpSettings(const ConfigLine& line, Diagnostics& diagnostics);

Result<> checkDumpTitle(const ConfigLine& line);

/// The accounts that `Coordinator=` names on a user's line.
Words coordinatedAccountsOf(const ConfigLine& line);

} // namespace toroid
