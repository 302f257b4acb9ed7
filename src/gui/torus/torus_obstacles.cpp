// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_obstacles.h"

#include "forecast/explanation.h"
#include "gui/session/wording.h"
#include "scheduler/machine/reserved_cables.h"

namespace toroid {

WaitingJobReport WaitingJobReport::of(const Job& job, const ClusterState& state, bool findsPlaces)
{
    const auto explanation = explain(job, state);
    WaitingJobReport report{job.id, toQString(explanation.obstacle), explanation.jobsInTheWay};
    for (const auto& place : findsPlaces ? candidatePlaces(job, state) : std::vector<CandidatePlace>())
        report.places.push_back({place, toQString(describeBlockers(place, state))});
    return report;
}

CandidatePlace clashesOfBox(const Bitset& nodes, const ClusterState& state)
{
    const auto cables = cablesToReserve({nodes}, *Hardware::of(state.config));
    const auto outage = state.outage();
    CandidatePlace box{.footprint = {nodes, cables},
                       .faultyMidplanes =
                           nodes & (state.index.unavailable | midplanesTouchedBy(outage.closedComputeNodes)),
                       .faultyCables = cables & outage.cables};
    const auto addIfHeld = [&](const Bitset& heldNodes, const Bitset& heldCables) {
        box.busyMidplanes |= nodes & heldNodes;
        box.busyCables |= cables & heldCables;
        return nodes.intersects(heldNodes) || cables.intersects(heldCables);
    };
    for (const JobId id : state.index.running) {
        const auto& held = state.job(id).allocation.resources;
        if (addIfHeld(held.nodes, held.cables))
            (nodes.intersects(held.nodes) ? box.jobsOnMidplanes : box.jobsOnCables).push_back(id);
    }
    for (const auto& reservation : state.reservations) {
        if (reservation.isActive(state.now) && addIfHeld(reservation.nodes, reservation.cables))
            box.reservations.push_back(reservation.name);
    }
    return box;
}

} // namespace toroid
