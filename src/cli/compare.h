// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

Result<CommandResult> comparisonOf(const Words& paths, bool asJson);
Result<CommandResult> compareCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
