// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <string_view>

namespace toroid {

/// Parses a name such as `USR1` or `SIGUSR1`, in either case, or a signal's number.
Result<int> parseSignalName(std::string_view text);

} // namespace toroid
