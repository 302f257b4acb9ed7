// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"

namespace toroid::cli {

/// `toroidctl check`: the files of `--conf`, or else those stored in `--db`.
Result<int> checkCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
