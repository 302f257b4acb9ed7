// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Fills in the associations and QOS from the text of a `sacctmgr dump` file.
void readAccountsFile(const ConfigFile& file, Accounting& accounting, Diagnostics& diagnostics);

Words accountNamesOf(const Accounting& accounting);
Words qosNamesOf(const Accounting& accounting);

} // namespace toroid
