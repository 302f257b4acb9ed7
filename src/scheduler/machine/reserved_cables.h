// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// Returns the cables that a reservation of these places holds. Only a torus has any.
Bitset cablesToReserve(const Places& places, const Hardware& hardware);

/// Returns the cables that a running job keeps busy. A sub-block job holds none itself, but its block may.
Bitset cablesInUseBy(const Job& job, const ClusterState& state);

/// Gives the reservations the cables and c-node numbers that they have under a new configuration.
void syncReservationsWithConfig(const ClusterConfig& config, const Hardware& hardware, const ClusterState& state,
                                Facts& facts);

} // namespace toroid
