// SPDX-License-Identifier: GPL-3.0-only
#include "base/assert.h"

#include <fmt/format.h>

#include <cstdlib>

namespace toroid {

void failAssertion(const char* condition, std::source_location where)
{
    fmt::print(stderr, "{}:{}: assertion failed: {}\n", where.file_name(), where.line(), condition);
    std::abort();
}

} // namespace toroid
