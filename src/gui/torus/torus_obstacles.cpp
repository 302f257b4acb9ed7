// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_obstacles.h"

#include "forecast/candidate_places.h"
#include "forecast/explanation.h"
#include "gui/session/wording.h"

namespace toroid {

WaitingJobReport WaitingJobReport::of(const Job& job, const ClusterState& state, bool findsPlaces)
{
    const auto explanation = explain(job, state);
    WaitingJobReport report{job.id, Wording::withMoments(explanation.obstacle), explanation.jobsInTheWay};
    for (const auto& place : findsPlaces ? candidatePlaces(job, state) : std::vector<CandidatePlace>())
        report.places.push_back({place.blockers, toQString(describeBlockers(place, state))});
    return report;
}

} // namespace toroid
