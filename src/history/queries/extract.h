// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

struct Extract {
    /// A span of length 0 extracts the state at one moment.
    TimeSpan span;
    bool anonymises = false;
    bool replacesFile = false;
};

/// Writes a part of a history to a self-contained file, which begins with the state at the start of the span.
Result<> writeExtract(Database& source, const Extract& extract, const std::string& path);

/// Deletes the history before `time`, and shrinks the file.
Result<> prune(Database& database, Time time);

} // namespace toroid
