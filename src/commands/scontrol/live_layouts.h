// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "layouts/entity_pool.h"

namespace toroid {

/// Returns the layouts from the configuration files, and the live layouts that are generated from the state: `base`
/// and, where they apply, `topology`, `associations`, `racks` and `forwarding`. A file replaces the live layout of the
/// same name. `powercap` has the nodes' present watts. This visits every node, so keep the result.
EntityPool buildLayouts(const ClusterState& state);

/// Returns true if the cluster has any layout besides `base`.
bool hasLayouts(const ClusterConfig& config);

} // namespace toroid
