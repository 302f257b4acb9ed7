// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// Prints what DebugFlags=NodeFeatures would add to slurmctld's log. The lines are made from the history.
Result<> showFeatureLog(Invocation& invocation);

} // namespace toroid
