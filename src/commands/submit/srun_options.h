// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/options.h"

namespace toroid {

/// These two return the options that all three commands share, together with the command's own.
std::span<const OptionSpec> srunOptions();
std::span<const OptionSpec> sallocOptions();

/// Checks the values of the options that only srun or salloc has, and refuses those that need a missing feature.
Result<> checkLaunchOptions(const Options& options);

} // namespace toroid
