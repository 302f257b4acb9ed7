// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/statistics.h"
#include "history/file/sqlite.h"

namespace toroid {

Result<> writeStatistics(Database& database, const Statistics& statistics);

/// Nothing if none were ever written.
Result<std::optional<Statistics>> readStatistics(Database& database);

} // namespace toroid
