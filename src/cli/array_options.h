// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"
#include "studies/array/array_setup.h"

// The options with which sweep and tune hand their runs to a cluster.
namespace toroid::cli {

class ProgressBar;

std::vector<OptionSpec> withArrayOptions(std::span<const OptionSpec> commandOptions);

/// Returns nothing if the runs stay on this computer.
Result<std::optional<ArraySetup>> parseArraySetup(const GlobalOptions& global, const Options& options);

/// Makes the array's status show beside the bar, and its job id in a note.
void showArrayStatus(std::optional<ArraySetup>& setup, std::string_view command, ProgressBar& bar);

} // namespace toroid::cli
