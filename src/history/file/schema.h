// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

/// Raised whenever a file written by this version could not be read by the one before.
constexpr int formatVersion = 3;
/// No release wrote an older one.
constexpr int oldestFormatVersion = 2;

/// Takes a database through each migration that it lacks, all or nothing. An empty one has version 0, so new files
/// and old ones come by their tables in the same way.
Result<> migrate(Database& database);

} // namespace toroid
