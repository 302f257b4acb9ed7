// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// What BridgeAPILogFile would hold. It is read from the history, as no path that a configuration names is written.
Result<> showBridgeLog(Invocation& invocation);

} // namespace toroid
