// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

namespace toroid {

/// The hidden subcommand of toroidctl that each task runs, with the folder and the task's id.
constexpr std::string_view arrayTaskCommand = "array-task";

/// The work of one task of a study's job array: it plays the folder's waiting runs, one after another. It returns when
/// the study is finished, or when no run waits and the study has stopped polling.
Result<> workAsArrayTask(const std::string& folder, const std::string& taskId);

} // namespace toroid
