// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// What a reservation of parts of nodes asks for. Amounts are cores (`cpu`) and GRES (`gres/gpu`).
struct CoreRequest {
    Bitset candidates;
    /// 0 for as many as it takes.
    int nodeCount = 0;
    Counts total;
    Counts perNode;
};

/// Chooses cores and GRES beside those that are `taken`. Each node gives at least one core, and the rest fill one node
/// after another.
Result<std::vector<NodeShare>> chooseCores(const CoreRequest& request, const Resources& taken, const NodeTable& nodes);

/// Returns the first node on which the CPUs or GRES of `shares` don't fit beside those that are `taken`.
std::optional<int> firstOverfilledNode(const std::vector<NodeShare>& shares, const Resources& taken,
                                       const NodeTable& nodes);

} // namespace toroid
