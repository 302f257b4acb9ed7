// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"
#include "history/import/table_layout.h"

namespace toroid::cli {

/// A command's own options, and those that say how a list of jobs is to be read.
std::vector<OptionSpec> withReadingOptions(std::span<const OptionSpec> own);
Result<ReadingHints> readingHintsIn(const Options& options);

Result<CommandResult> importCommand(const GlobalOptions& global, Arguments arguments);

} // namespace toroid::cli
