// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// What DebugFlags=NodeFeatures would add to the controller's log. It is read from the history.
Result<> showFeatureLog(Invocation& invocation);

} // namespace toroid
