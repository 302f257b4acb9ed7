// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/place_blockers.h"

namespace toroid {

/// A place on a torus where a waiting job could run, and what keeps it from starting there now.
struct CandidatePlace {
    PlaceBlockers blockers;
    /// On a torus from topology.yaml, this says where the place is: `the 2x2x1 box at X 6, Y 0, Z 3 of pod`.
    std::string boxName;
    /// When the last of the jobs and reservations has ended. Empty if there is a fault, or a job whose end is unknown.
    std::optional<Time> freeAt;
};

/// Returns up to three places: the one that the scheduler has planned, those that come free first, and one with a
/// fault, if it would come free sooner or there are too few others. Returns none unless the job waits for a BlueGene or
/// a torus from topology.yaml.
std::vector<CandidatePlace> candidatePlaces(const Job& job, const ClusterState& state);

/// Says in English where the place is, what holds it, and until when.
std::string describeBlockers(const CandidatePlace& place, const ClusterState& state);

} // namespace toroid
