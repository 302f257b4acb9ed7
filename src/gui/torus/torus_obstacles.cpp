// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_obstacles.h"

#include "forecast/explanation.h"
#include "gui/session/wording.h"
#include "hardware/torus/wiring.h"

namespace toroid {
namespace {

Bitset cablesOfBox(const Bitset& midplanes, const TorusConfig& torus)
{
    const auto extent = torus.shape.extentOf(midplanes);
    auto connections = torus.defaultConnections;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (extent[dimension] == torus.shape.size[dimension])
            connections[dimension] = Connection::Torus;
        else if (torus.denyPassthrough[dimension])
            connections[dimension] = Connection::Mesh;
    }
    return BlockPositions::around(midplanes, connections, torus.shape).cables(torus.shape);
}

} // namespace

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
    const auto cables = state.config->torus ? cablesOfBox(nodes, state.config->blueGene()) : Bitset();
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
