// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "commands/core/options.h"

namespace toroid {

/// Refuses what Slurm refuses: an empty script, one without `#!`, and one with DOS line ends.
Result<> checkScript(std::string_view script);

/// The options on the `#SBATCH` lines above the first command. `name` stands for the script in errors.
Result<Options> readDirectives(std::string_view script, std::string_view name);

struct ScriptedOutcome {
    Seconds runTime{};
    int exitCode = 0;
};

/// What a script does if it is just `sleep N` or `exit N`. Nothing is ever executed to find out.
std::optional<ScriptedOutcome> outcomeOf(std::string_view script);

} // namespace toroid
