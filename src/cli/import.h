// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"
#include "history/import/table_layout.h"

namespace toroid::cli {

/// Returns a command's own options together with those that say how to read a list of jobs.
std::vector<OptionSpec> withReadingOptions(std::span<const OptionSpec> own);
Result<ReadingHints> readingHintsIn(const Options& options);

} // namespace toroid::cli
