// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node_flags.h"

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
    /// See nodeFlagsOf().
    Words flags;
};

/// Returns the parts of a node. Only a midplane can have more than one. `outage` must be `state.outage()`, and
/// `planned` comes from plannedNodes().
std::vector<NodePart> partsOfNode(int node, const ClusterState& state, const Outage& outage,
                                  const Bitset& planned = {});

/// Returns the state as sinfo prints it, with its suffix: `mixed-`, `drng@`, `idle~`.
std::string stateNameOf(const NodePart& part, bool isLong);

/// Returns whether the part has the flag that a word of `sinfo -t` names, or nothing if the word names no flag.
std::optional<bool> hasStateFlag(const NodePart& part, std::string_view word);

} // namespace toroid
