// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Whether the .toroid file beside the spool is the one that the spool's jobs were started from, with all of its
/// history. A copy isn't, and neither is a restored backup. `lastChunk` is the number of the journal's last chunk.
bool isOriginalFile(const Spool& spool, std::int64_t lastChunk);
/// Records the file and its last chunk in the spool. Call this before acting on any event up to that chunk.
Result<> recordOriginalFile(const Spool& spool, std::int64_t lastChunk);
/// Locks the .toroid file itself. The spool's lock isn't enough, because a hard link to the file has another spool.
/// Closing the descriptor also drops the POSIX locks that SQLite holds on the file in this process.
Result<Descriptor> lockFile(const std::string& path);

} // namespace toroid
