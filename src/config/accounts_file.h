// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Fills in the associations and QOS from the text of a `sacctmgr dump` file.
void readAccountsFile(const ConfigFile& file, Accounting& accounting, Diagnostics& diagnostics);
/// Fills in the associations and QOS from lines of the form that readDumpLines() returns.
void readAccountLines(const std::vector<ConfigLine>& lines, Accounting& accounting, Diagnostics& diagnostics);

/// Whether the key has an effect on an Account or a User line.
bool isAssociationKey(const std::string& key);

Words accountNamesOf(const Accounting& accounting);
Words qosNamesOf(const Accounting& accounting);

} // namespace toroid
