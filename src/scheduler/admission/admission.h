// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

class SchedulerTables;

/// Returns the facts that carry out a command, or the reason why it is refused. A command never succeeds in part.
Result<Facts> admit(const Command& command, const Actor& actor, const ClusterState& state, const Hardware& hardware);
/// Does the same for `tables.state()`. The tables already have the totals that limits and priorities need, so a
/// submission needn't go through all other jobs.
Result<Facts> admit(const Command& command, const Actor& actor, SchedulerTables& tables);

} // namespace toroid
