// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// Returns an emulated copy of an imported cluster's state. Running jobs keep their start times, and get nodes
/// if the import named none. `changedJobsByReason` counts the jobs that could not be carried over exactly, by reason.
ClusterState emulatedCopyOfImport(const ClusterState& observed, std::map<std::string, int>& changedJobsByReason);

} // namespace toroid
