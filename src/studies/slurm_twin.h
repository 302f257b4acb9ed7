// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// An emulated cluster in the state of a real one. Its running jobs stay on their nodes, and its waiting jobs keep
/// their priorities. `problems` counts the jobs that may go otherwise than they would there, by reason.
ClusterState twinOfSlurm(const ClusterState& observed, std::map<std::string, int>& problems);

/// What someone must have asked of a real cluster for this to be seen. Submissions aside, as they need their outcomes.
std::vector<Command> commandsBehind(const Event& event, const ClusterState& before);

} // namespace toroid
