// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

// The part of apply() that keeps the modelled power draw current.

/// Reads the power model from the power layout.
void updatePowerModel(ClusterState& state);

/// Recalculates what the nodes draw without jobs, after some went down, came up or were powered down.
void updateIdlePower(ClusterState& state);

/// Recalculates the watts of running and suspended jobs, after the power model changed.
void updateJobPower(ClusterState& state);

/// Copies the total draw and the power cap into the load.
void updateLoadPower(ClusterState& state);

} // namespace toroid
