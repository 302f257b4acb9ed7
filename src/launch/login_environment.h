// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// A line for sh that runs the command with what the user's login shell exports, bash's functions such as `module`
/// included. A command that ssh starts has none of that. `settings` is sh text that runs in between, and so wins.
std::string withLoginEnvironment(const Words& command, const std::string& settings);

/// This computer's, as a value of TZ that another computer understands.
std::string ownTimeZone();

} // namespace toroid
