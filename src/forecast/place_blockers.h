// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// A place on a torus, and what keeps it from being used. On a BlueGene its nodes are midplanes. On a torus from
/// topology.yaml it has no cables.
struct PlaceBlockers {
    Footprint footprint;
    /// The running jobs that hold some of its nodes or c-nodes, and those that hold only some of its cables.
    std::vector<JobId> jobsOnNodes;
    std::vector<JobId> jobsOnCables;
    std::vector<JobId> suspendedJobs;
    /// A real Slurm may hide other users' jobs, so that only the resources that they hold are known.
    bool hasUnlistedJobs = false;
    Words reservations;
    /// The parts of the footprint that those jobs and reservations hold.
    Bitset busyNodes;
    Bitset busyCables;
    /// The parts of the footprint that are down, drained, in error or broken.
    Bitset faultyNodes;
    Bitset faultyCables;

    /// Finds the jobs and faults that keep these resources from being used now. Where a node's jobs leave too little
    /// room only together, those that end first are named. The caller adds the reservations that matter to it.
    static PlaceBlockers of(const Resources& resources, const ClusterState& state, const Hardware& hardware);

    /// Returns whether the reservation holds a part of the place, at whatever time.
    [[nodiscard]] bool sharesPartWith(const Reservation& reservation) const;
    void addReservation(const Reservation& reservation);
    [[nodiscard]] bool hasFault() const { return !faultyNodes.empty() || !faultyCables.empty(); }
    [[nodiscard]] std::vector<JobId> runningJobs() const;
};

/// What a block or a reservation of some whole nodes would clash with.
struct BoxClashes {
    struct LaterReservation {
        std::string name;
        Time start;
    };

    /// Its footprint has the cables that the box would need.
    PlaceBlockers now;
    /// The reservations that haven't begun, earliest first, and the nodes of the box that they will hold.
    std::vector<LaterReservation> laterReservations;
    Bitset nodesReservedLater;

    static BoxClashes of(const Bitset& nodes, const ClusterState& state, const Hardware& hardware);
};

} // namespace toroid
