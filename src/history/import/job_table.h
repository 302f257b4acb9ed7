// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/job_log.h"

namespace toroid {

/// Parses a sacct dump or a CSV file. A row that can't be read is skipped, with a warning that names its line.
Result<JobLog> parseJobTable(std::string_view text, const std::string& path, const ReadingHints& hints,
                             const Progress& progress);

} // namespace toroid
