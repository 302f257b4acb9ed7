// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

Result<double> parseLoadFactor(std::string_view text);

/// Multiplies the jobs among a fork's future inputs by a factor such as `1.2`. Of each size of job, that share is
/// submitted twice, or left out. The rest keep their times, so that they can be compared with those of another fork.
Result<> scaleLoad(Database& fork, std::string_view factor);

} // namespace toroid
