// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Makes the changes to reservations that need no command: it ends and repeats them, purges idle ones, and replaces
/// their nodes. It changes one reservation in each call, except that all which are over end together.
void updateReservations(const ClusterState& state, Facts& facts);

/// Returns when time alone next changes the reservation or its jobs.
std::optional<Time> nextChangeOf(const Reservation& reservation, const ClusterState& state);

/// Returns the nodes that have the reservation's Features=.
Result<Bitset> nodesWithFeaturesOf(const Reservation& reservation, const ClusterConfig& config);

} // namespace toroid
