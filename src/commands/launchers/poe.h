// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/launchers/launcher.h"

namespace toroid {

/// Builds the command for poe, the launcher of IBM's Parallel Environment. `extraArguments` come from
/// `--launcher-opts`.
Result<LaunchCommand> poeCommand(const StepPlan& plan, const Words& extraArguments);

Result<> refuseOptionsUnknownToPoe(const Options& options);

/// Returns the step's `--network` value. If it names no protocol, the protocols of the program's shared libraries are
/// added.
Result<std::string> networkWithProtocols(const StepPlan& plan);

/// Translates the MP_* variables of a poe that the user started directly into srun options.
Result<Words> srunOptionsForPoe(const std::map<std::string, std::string>& variables);

} // namespace toroid
