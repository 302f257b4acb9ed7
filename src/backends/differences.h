// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

#include <vector>

namespace toroid {

/// One thing that differs between two moments. `before` or `after` is empty if the thing didn't exist then.
struct Difference {
    std::string subject;
    std::string before;
    std::string after;
};

/// Compares the start and end of the span. Changes to the machine come first, then the jobs that exist at either end.
Result<std::vector<Difference>> differencesBetween(Database& history, TimeSpan span);

} // namespace toroid
