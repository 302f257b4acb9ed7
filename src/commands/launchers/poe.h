// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/launchers/launcher.h"

namespace toroid {

/// For IBM's Parallel Environment. `more` has the words of `--launcher-opts`.
Result<LaunchCommand> poeCommand(const StepPlan& plan, const Words& more);

Result<> refuseWhatPoeLacks(const Options& options);

/// The step's `--network`. If that names no protocol, those that the program's libraries imply are added.
Result<std::string> networkWithProtocols(const StepPlan& plan);

/// The other way round: srun's options for a poe that was started directly, with these variables.
Result<Words> srunOptionsForPoe(const std::map<std::string, std::string>& variables);

} // namespace toroid
