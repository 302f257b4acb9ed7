// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/candidate_places.h"

#include <QString>

namespace toroid {

/// Why one job waits, in the form that the torus shows.
struct WaitingJobReport {
    struct Place {
        CandidatePlace candidate;
        QString sentence;
    };

    JobId job = 0;
    QString sentence;
    std::vector<JobId> jobsInTheWay;
    /// Where the job could run, best first. Empty on a torus of ordinary nodes, or unless `findsPlaces` was true.
    std::vector<Place> places;

    /// This searches the machine, so call it off the GUI thread.
    static WaitingJobReport of(const Job& job, const ClusterState& state, bool findsPlaces);
};

/// Returns the cables that a block on these nodes would need, and the jobs, faults and active reservations that it
/// would clash with now.
CandidatePlace clashesOfBox(const Bitset& nodes, const ClusterState& state);

} // namespace toroid
