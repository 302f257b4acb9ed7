// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Each task's command, from the file that `--multi-prog` names.
Result<std::vector<Words>> readMultiProgram(std::string_view text, const std::string& path, int tasks);

/// The same from srun's operands: the file's path, taken from `folder`, and more arguments for every task.
Result<std::vector<Words>> multiProgramCommands(const Words& operands, int tasks, const std::string& folder);

} // namespace toroid
