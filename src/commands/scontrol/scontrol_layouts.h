// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/scontrol/settings.h"

namespace toroid {

/// Runs `scontrol show layouts`. The first argument is `layouts` or `layout=NAME`.
Result<> showLayouts(Invocation& invocation, Arguments arguments);
Result<> showPowerCap(Invocation& invocation);
/// Parses an update of a layout or of the power cap. Returns nothing if the settings name neither.
Result<std::optional<Command>> readLayoutOrCapUpdate(Settings& settings, const ClusterState& state);

} // namespace toroid
