// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/place_blockers.h"

#include "scheduler/machine/reserved_cables.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

void addBlockingJobs(PlaceBlockers& place, const Resources& resources, const ClusterState& state,
                     const Hardware& hardware)
{
    place.hasUnlistedJobs = !hardware.hasRoomFor(resources, state.unlisted);
    if (place.hasUnlistedJobs)
        place.busyNodes |= state.unlisted.nodes & resources.nodes;

    // This collects the jobs that can stay beside the resources, beginning with the one that ends last.
    auto staying = place.hasUnlistedJobs ? Resources() : state.unlisted;
    const auto canStay = [&](const Resources& held) {
        if (!hardware.hasRoomFor(resources, held))
            return false;
        if (!held.nodes.intersects(resources.nodes))
            return true;
        staying += held;
        const bool hasRoom = hardware.hasRoomFor(resources, staying);
        if (!hasRoom)
            staying -= held;
        return hasRoom;
    };
    for (const JobId id : std::views::reverse(state.index.running)) {
        const auto& job = state.job(id);
        const auto cables = resources.cables.empty() ? Bitset() : cablesInUseBy(job, state) & resources.cables;
        if (cables.empty() && canStay(job.allocation.resources))
            continue;
        const auto nodes = job.allocation.resources.nodes & resources.nodes;
        (nodes.empty() && !cables.empty() ? place.jobsOnCables : place.jobsOnNodes).push_back(id);
        place.busyNodes |= nodes;
        place.busyCables |= cables;
    }
    std::ranges::reverse(place.jobsOnNodes);
    std::ranges::reverse(place.jobsOnCables);
}

} // namespace

PlaceBlockers PlaceBlockers::of(const Resources& resources, const ClusterState& state, const Hardware& hardware)
{
    PlaceBlockers place{.footprint = {resources.nodes, resources.cables}};
    if (!resources.shares.empty())
        place.footprint.computeNodes = resources.shares.front().computeNodes;

    addBlockingJobs(place, resources, state, hardware);
    for (const JobId id : state.index.suspended) {
        if (state.job(id).allocation.resources.nodes.intersects(resources.nodes))
            place.suspendedJobs.push_back(id);
    }

    const auto outage = state.outage();
    place.faultyNodes = (resources.nodes & state.index.unavailable)
                        | (resources.places() & Places::ofComputeNodes(outage.closedComputeNodes)).nodes;
    place.faultyCables = resources.cables & outage.cables;
    return place;
}

bool PlaceBlockers::sharesPartWith(const Reservation& reservation) const
{
    return reservation.cables.intersects(footprint.cables) || reservation.places().intersects(footprint.places());
}

void PlaceBlockers::addReservation(const Reservation& reservation)
{
    reservations.push_back(reservation.name);
    busyNodes |= (reservation.places() & footprint.places()).nodes;
    busyCables |= reservation.cables & footprint.cables;
}

std::vector<JobId> PlaceBlockers::runningJobs() const
{
    auto jobs = jobsOnNodes;
    jobs.insert(jobs.end(), jobsOnCables.begin(), jobsOnCables.end());
    return jobs;
}

BoxClashes BoxClashes::of(const Bitset& nodes, const ClusterState& state, const Hardware& hardware)
{
    BoxClashes box{PlaceBlockers::of({nodes, cablesToReserve({nodes}, hardware), nodes.count()}, state, hardware)};
    for (const auto& reservation : state.reservations) {
        const auto next = reservation.occurrenceAfter(state.now);
        if (!next || !box.now.sharesPartWith(reservation))
            continue;
        if (next->from <= state.now) {
            box.now.addReservation(reservation);
        } else {
            box.laterReservations.push_back({reservation.name, next->from});
            box.nodesReservedLater |= reservation.nodes & nodes;
        }
    }
    std::ranges::stable_sort(box.laterReservations, {}, &LaterReservation::start);
    return box;
}

} // namespace toroid
