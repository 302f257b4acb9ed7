// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/launchers/launcher.h"

namespace toroid {

/// Builds the command for runjob, the launcher of a BlueGene/Q. `extraArguments` come from `--launcher-opts`.
Result<LaunchCommand> runjobCommand(const StepPlan& plan, const Words& extraArguments);

} // namespace toroid
