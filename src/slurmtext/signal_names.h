// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <string_view>

namespace toroid {

/// Parses a name such as `USR1` or `SIGUSR1`, in either case, or a signal's number.
Result<int> parseSignalName(std::string_view text);
/// Returns a name such as `USR1`. It is empty for 0 and for the real-time signals.
std::string_view signalName(int number);

} // namespace toroid
