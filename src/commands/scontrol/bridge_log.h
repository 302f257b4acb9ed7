// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// Prints what Slurm would write to BridgeAPILogFile. The lines are made from the history, because Toroid never writes
/// to a path that a configuration names.
Result<> showBridgeLog(Invocation& invocation);

} // namespace toroid
