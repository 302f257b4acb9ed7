// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/place_blockers.h"

#include <QString>

namespace toroid {

/// Why one job waits, in the form that the torus shows.
struct WaitingJobReport {
    struct Place {
        PlaceBlockers blockers;
        QString sentence;
    };

    JobId job = 0;
    QString sentence;
    std::vector<JobId> jobsInTheWay;
    /// Where the job could run, best first. Empty unless `findsPlaces` was true.
    std::vector<Place> places;

    /// This searches the machine, so call it off the GUI thread.
    static WaitingJobReport of(const Job& job, const ClusterState& state, bool findsPlaces);
};

} // namespace toroid
