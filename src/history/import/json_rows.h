// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_text.h"

// The output of `sacct --json`, from API version 0.0.37 on, as the rows that `sacct -P` would print.
namespace toroid {

Words jsonHeadings();

/// Receives the cells of a job or a step, or why a job can't be read, and the line on which the job begins.
using JsonRowVisitor = std::function<Result<>(const Result<Words>& cells, std::size_t line)>;

/// Holds one job in memory at a time. A file that is cut short keeps the jobs before the cut.
Result<> forEachJsonRow(const JobListText& text, const Progress& progress, const JsonRowVisitor& visit);

/// Returns the rows of the first jobs in the start of a file.
std::vector<Words> firstJsonRows(std::string_view start);

} // namespace toroid
