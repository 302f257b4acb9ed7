// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// An emulated cluster in the state of an imported one. Its running jobs get nodes, where the history named none,
/// and keep their starts. `problems` counts the jobs that could not be taken over as they were, by reason.
ClusterState twinOf(const ClusterState& observed, std::map<std::string, int>& problems);

} // namespace toroid
