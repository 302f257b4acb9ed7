// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// A time in which a node was down, drained or failing, for one reason.
struct NodeOutage {
    NodeConfig node;
    NodeStatus status;
    Time from;
    std::optional<Time> until;
};

/// Replays the history. The outages are in order of their start.
Result<std::vector<NodeOutage>> readNodeOutages(Controller& cluster);

} // namespace toroid
