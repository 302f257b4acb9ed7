// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

Result<Transcript> forkCommand(const GlobalOptions& global, Arguments arguments);
Result<Transcript> sweepCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
