// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

/// Increase this whenever the previous release could not read the files that this one writes.
constexpr int formatVersion = 3;
/// No release has written an older format.
constexpr int oldestFormatVersion = 2;

/// Applies all missing migrations in one transaction. An empty database has version 0, so new files get their tables in
/// the same way.
Result<> migrate(Database& database);

} // namespace toroid
