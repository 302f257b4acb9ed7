// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

Result<CommandResult> simulateCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
