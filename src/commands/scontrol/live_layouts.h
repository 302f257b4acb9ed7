// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "layouts/entity_pool.h"

namespace toroid {

/// The layouts of the files, and those that show the cluster as it is in this state: `base`, and where they apply
/// `topology`, `associations`, `racks` and `forwarding`. A file takes the place of its live namesake.
/// It visits every node, so keep the result rather than ask again.
EntityPool layoutsOf(const ClusterState& state);

/// Whether there is more than `base`.
bool hasLayouts(const ClusterConfig& config);

} // namespace toroid
