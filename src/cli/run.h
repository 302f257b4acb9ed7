// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/command_file.h"
#include "cli/terminal.h"

namespace toroid::cli {

/// Runs one command and commits it. Returns the exit status.
int runOne(const Words& words, Backend& backend, const Caller& caller);

/// `toroidctl run`: the commands in a file, up to the first that fails.
int runFile(CommandFile& file, Backend& backend, const Caller& caller);

} // namespace toroid::cli
