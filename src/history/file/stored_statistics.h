// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/statistics.h"
#include "history/file/sqlite.h"

namespace toroid {

Result<> writeStatistics(Database& database, const Statistics& statistics);

/// Returns nothing if the file has no statistics yet.
Result<std::optional<Statistics>> readStatistics(Database& database);

} // namespace toroid
