// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "commands/core/options.h"

namespace toroid {

/// Refuses what Slurm refuses: an empty script, one without `#!`, and one with DOS line ends.
Result<> checkScript(std::string_view script);

/// Parses the `#SBATCH` lines above the script's first command. Errors refer to the script as `name`.
Result<Options> readDirectives(std::string_view script, std::string_view name);

/// Returns the options that the script's `#BSUB` lines stand for or, if it has none, its `#PBS` lines. Unlike `#SBATCH`
/// lines, these may follow commands.
Result<Options> readForeignDirectives(std::string_view script, std::string_view name);

struct ScriptedOutcome {
    Seconds runTime{};
    int exitCode = 0;
};

/// Returns the run time and exit code of a script that is only `sleep N` or `exit N`. The script is never executed.
std::optional<ScriptedOutcome> outcomeOf(std::string_view script);

} // namespace toroid
