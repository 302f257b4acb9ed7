// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/scontrol/settings.h"

namespace toroid {

/// `scontrol show layouts ...`, with the word `layouts` or `layout=NAME` first.
Result<> showLayouts(Invocation& invocation, Arguments arguments);
Result<> showPowerCap(Invocation& invocation);
/// Nothing if the settings name neither a layout nor the power cap.
Result<std::optional<Command>> readLayoutOrCapUpdate(Settings& settings, const ClusterState& state);

} // namespace toroid
