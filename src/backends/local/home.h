// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Whether the spool's file is the very one that its jobs were started from, and knows of all those starts. A copy
/// is not, nor is a backup that has been put back.
bool isAtHome(const Spool& spool, std::int64_t startCount);
/// To be called before any of that many starts is carried out.
Result<> noteHome(const Spool& spool, std::int64_t startCount);

/// A slurm.conf for this computer, in the spool. One that is there already stays.
Result<std::string> describeThisComputer(const Spool& spool);

/// Where `toroid --local` keeps its cluster unless it is given a file. Makes the folder.
Result<std::string> usualLocalFile();

} // namespace toroid
