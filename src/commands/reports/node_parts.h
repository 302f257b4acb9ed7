// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// What sinfo counts under one state: a whole node, or those c-nodes of a midplane that are in the same condition.
struct NodePart {
    int node = 0;
    /// Tells the parts of one node apart.
    int number = 0;
    int computeNodes = 0;
    int cpus = 0;
    int usedCpus = 0;
    NodeState state = NodeState::Idle;
    bool isBusy = false;
    /// Set for c-nodes that have failed, are missing, or lie in a block in error.
    bool isInError = false;
    /// A reservation that is active here, preferring one for maintenance. May be null.
    const Reservation* reservation = nullptr;
};

/// Returns the parts of a node. Only a midplane can have more than one. `outage` must be `state.outage()`.
std::vector<NodePart> partsOfNode(int node, const ClusterState& state, const Outage& outage);

} // namespace toroid
