// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

/// `toroidctl serve`: owns a Local cluster until a signal ends it.
int serveCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
