// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"
#include "config/config_lines.h"

namespace toroid {

/// Writes what `sacctmgr dump` writes. Both readAccountsFile() and editsOfDump() read it back.
std::string formatAccountsDump(const AccountRecords& records, std::string_view cluster);

/// Turns a dump into the edits of `sacctmgr load`. Unlike an accounts file, it may build on accounts that exist.
std::vector<AccountingEdit> editsOfDump(const ConfigFile& file, Diagnostics& diagnostics);

} // namespace toroid
