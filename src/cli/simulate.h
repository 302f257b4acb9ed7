// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

/// `toroidctl simulate`. Returns the exit status.
int simulateCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
