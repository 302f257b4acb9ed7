// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// A place on a BlueGene where a waiting job could run, and what keeps it from starting there now.
struct CandidatePlace {
    Footprint footprint;
    /// The running jobs that hold some of its midplanes or c-nodes, and those that hold only some of its cables.
    std::vector<JobId> jobsOnMidplanes;
    std::vector<JobId> jobsOnCables;
    Words reservations;
    /// The parts of the footprint that those jobs and reservations hold.
    Bitset busyMidplanes;
    Bitset busyCables;
    /// The parts of the footprint that are down, drained, in error or broken.
    Bitset faultyMidplanes;
    Bitset faultyCables;
    /// When the last of the jobs and reservations has ended. Empty if there is a fault, or a job without a time limit.
    std::optional<Time> freeAt;
};

/// Returns up to three places: the one that the scheduler has planned, those that come free first, and one that would
/// come free sooner but for a fault. Returns none if the job isn't waiting or the machine isn't a BlueGene.
std::vector<CandidatePlace> candidatePlaces(const Job& job, const ClusterState& state);

/// Says in English where the place is, what holds it, and until when.
std::string describeBlockers(const CandidatePlace& place, const ClusterState& state);

} // namespace toroid
