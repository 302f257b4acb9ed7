// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// The part of apply() for layouts.
void applyLayoutChange(ClusterState& state, const LayoutChanged& fact);

/// Builds the state's layouts and power model from the configuration and ClusterState::layoutEdits.
void rebuildLayouts(ClusterState& state);

} // namespace toroid
