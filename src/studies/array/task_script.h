// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"

namespace toroid {

struct ArraySetup;
class SharedFolder;

/// Copies toroidctl and this computer's time zone into the folder, and returns the batch script that runs them.
Result<std::string> installTaskProgram(const ArraySetup& setup, SharedFolder& folder, const Progress& progress);

} // namespace toroid
