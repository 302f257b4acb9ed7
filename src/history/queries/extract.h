// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

struct Extract {
    /// Of no length for one moment.
    TimeSpan span;
    bool anonymises = false;
    bool replacesFile = false;
};

/// Writes a part of a history to a file that stands alone. It begins with the state at the span's start.
Result<> writeExtract(Database& source, const Extract& extract, const std::string& path);

/// Forgets all before `time`, which becomes the start of the history, and gives the space back.
Result<> prune(Database& database, Time time);

} // namespace toroid
