// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

namespace toroid {

/// Carries out `AddNodes=NODE:COUNT`. The new nodes are named `NODE-new1` and so on. They have the hardware, features,
/// partitions and switch of the node, and are in service even if it isn't.
Result<> addNodesLike(std::string_view nodeAndCount, ClusterConfig& config);

} // namespace toroid
