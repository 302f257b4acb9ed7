// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Writes a slurm.conf for this computer into the spool, unless one is there, and returns its folder.
Result<std::string> writeDefaultConfig(const Spool& spool);

/// Returns the file that `toroid --local` uses by default, and creates its folder.
Result<std::string> defaultLocalFile();

} // namespace toroid
