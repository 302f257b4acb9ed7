// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Returns a line for sh that runs the command with the environment of the user's login shell, including bash functions
/// such as `module`. A command that ssh starts lacks that environment. `settings` is sh code that runs after the
/// environment is loaded, so it can override it.
std::string withLoginEnvironment(const Words& command, const std::string& settings);

} // namespace toroid
