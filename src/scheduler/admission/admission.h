// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// The facts that carry out a command, or why it is refused. A command is taken whole or not at all.
Result<Facts> admit(const Command& command, const Actor& actor, const ClusterState& state, const Hardware& hardware);

} // namespace toroid
