// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"

namespace toroid {

/// Calls `work` for each index below `count`, on all cores. The first failure cancels the rest, and is returned.
Result<> forEachInParallel(std::size_t count, const Progress& progress,
                           const std::function<Result<>(std::size_t index, const Progress&)>& work);

} // namespace toroid
