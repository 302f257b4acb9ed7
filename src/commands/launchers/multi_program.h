// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Parses a `--multi-prog` file, and returns the command of each task.
Result<std::vector<Words>> readMultiProgram(std::string_view text, const std::string& path, int tasks);

/// Reads the `--multi-prog` file that srun's first operand names, relative to `folder`. The other operands are appended
/// to every command.
Result<std::vector<Words>> multiProgramCommands(const Words& operands, int tasks, const std::string& folder);

} // namespace toroid
