// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

#include <vector>

namespace toroid {

/// One thing that is not the same at two moments. Text is empty where the thing doesn't exist.
struct Difference {
    std::string subject;
    std::string before;
    std::string after;
};

/// The machine first, and then the jobs that exist at either moment.
Result<std::vector<Difference>> differencesBetween(Database& history, TimeSpan span);

} // namespace toroid
