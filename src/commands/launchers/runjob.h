// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/launchers/launcher.h"

namespace toroid {

/// For a BlueGene/Q. `more` has the words of `--launcher-opts`.
Result<LaunchCommand> runjobCommand(const StepPlan& plan, const Words& more);

} // namespace toroid
