// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

namespace toroid {

Program sacctmgrProgram();

/// What a sacctmgr line would do on a real cluster.
enum class SacctmgrEffect : std::uint8_t {
    Reads,
    Changes,
    /// It would wait for a confirmation or for commands.
    Prompts,
};
SacctmgrEffect effectOfSacctmgr(const Words& words);

/// The verbs, entities or keys that may follow `words`, which begin with `sacctmgr`.
Words sacctmgrWordsAfter(const std::vector<std::string_view>& words);

} // namespace toroid
