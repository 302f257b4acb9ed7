// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Whether the spool's file is the very one that its jobs were started from, and has all of its history. A copy
/// is not, nor is a backup that has been put back.
bool isOriginalFile(const Spool& spool, std::int64_t lastChunk);
/// To be called before anything in the journal up to that chunk is carried out.
Result<> noteOriginalFile(const Spool& spool, std::int64_t lastChunk);
/// A lock on the file itself, which unlike the spool's holds under any name. Closing it drops SQLite's locks too.
Result<Descriptor> lockFile(const std::string& path);

/// A slurm.conf for this computer, in the spool. One that is there already stays.
Result<std::string> describeThisComputer(const Spool& spool);

/// Where `toroid --local` keeps its cluster unless it is given a file. Makes the folder.
Result<std::string> usualLocalFile();

} // namespace toroid
