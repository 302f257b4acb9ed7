// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

// The log of JobCompType=jobcomp/filetxt, which has a line of `Key=value` for each job.
namespace toroid {

bool isCompletionLogLine(std::string_view line);

/// Returns sacct's names for the values that completionLogCells() gives.
Words completionLogHeadings();
std::optional<Words> completionLogCells(std::string_view line);

} // namespace toroid
