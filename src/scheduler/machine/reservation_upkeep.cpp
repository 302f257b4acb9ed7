// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/reservation_upkeep.h"

#include "cluster/job_reservations.h"
#include "hardware/features/constraint.h"

#include <algorithm>

namespace toroid {
namespace {

Fact movedOnOrDeleted(Reservation reservation, std::optional<TimeSpan> next)
{
    if (!next)
        return ReservationDeleted{reservation.name};
    reservation.span = *next;
    reservation.idleSince.reset();
    return ReservationChanged{std::move(reservation)};
}

/// Holds a waiting job whose last reservation has ended for good or, with NO_HOLD_JOBS_AFTER, lets it run elsewhere.
void dismissWaitingJob(const Job& job, const Reservation& reservation, const ClusterState& state, Facts& facts)
{
    const auto hasFuture = [&](const Reservation* named) { return named->occurrenceAfter(state.now).has_value(); };
    if (std::ranges::any_of(reservationsNamedBy(*job.request, state), hasFuture))
        return;
    if (reservation.flags.releasesJobsAtEnd) {
        auto request = std::make_shared<JobRequest>(*job.request);
        request->reservation.clear();
        facts.emplace_back(JobChanged{job.id, std::move(request), job.terms});
    } else if (job.hold != Hold::Admin || job.reason != WaitReason::ReservationDeleted) {
        facts.emplace_back(JobHeld{job.id, Hold::Admin});
        facts.emplace_back(JobWaiting{job.id, WaitReason::ReservationDeleted});
    }
}

/// The reservation stays in the state for as long as ResvOverRun lets one of its jobs run on.
void closeReservation(const Reservation& reservation, const ClusterState& state, Facts& facts)
{
    const auto next = reservation.occurrenceAfter(state.now);
    const bool mayOverrun =
        state.now < reservation.span.until + state.config->reservationOverrun && (!next || next->from > state.now);
    bool isOverrun = false;
    for (const auto* job : state.jobs.all()) {
        if (job->isFinished() || !namesReservation(*job->request, reservation.name))
            continue;
        if (job->isPending())
            dismissWaitingJob(*job, reservation, state, facts);
        else if (!reservation.flags.isFlexible && mayOverrun)
            isOverrun = true;
        else if (!reservation.flags.isFlexible)
            facts.emplace_back(JobEnded{job->id, JobState::Timeout});
    }
    if (!isOverrun)
        facts.push_back(movedOnOrDeleted(reservation, next));
}

void purgeIfIdle(const Reservation& reservation, Seconds purgeAfter, const ClusterState& state, Facts& facts)
{
    const bool isIdle = reservation.isActive(state.now) && std::ranges::none_of(state.jobs.all(), [&](const Job* job) {
                            return !job->isFinished() && namesReservation(*job->request, reservation.name);
                        });
    if (isIdle != reservation.idleSince.has_value()) {
        auto changed = reservation;
        changed.idleSince = isIdle ? std::optional(state.now) : std::nullopt;
        facts.emplace_back(ReservationChanged{std::move(changed)});
    } else if (reservation.idleSince && *reservation.idleSince + purgeAfter <= state.now) {
        facts.push_back(movedOnOrDeleted(reservation, reservation.occurrenceAfter(reservation.span.until)));
    }
}

/// Swaps the nodes that are out of service, and with REPLACE those that are busy, for idle ones that nobody reserves.
Bitset withNodesReplaced(const Reservation& reservation, const ClusterState& state)
{
    const auto& busy = state.index.busy.nodes;
    auto unwanted = (reservation.nodes & state.index.unavailable) - busy;
    if (reservation.flags.replacesBusyNodes && reservation.isActive(state.now))
        unwanted |= reservation.nodes & busy;
    if (unwanted.empty())
        return reservation.nodes;
    auto spare = nodesWithFeaturesOf(reservation, *state.config).value_or(Bitset()) - state.index.unavailable
                 - state.occupiedNodes();
    if (const auto* partition = state.findPartition(reservation.partition))
        spare &= partition->nodes;
    for (const auto& other : state.reservations)
        spare -= other.nodes;
    spare = spare.lowest(unwanted.count());
    return (reservation.nodes - unwanted.lowest(spare.count())) | spare;
}

void updateReservedNodes(const Reservation& reservation, const ClusterState& state, Facts& facts)
{
    const auto& flags = reservation.flags;
    const auto* followed = flags.followsPartition ? state.findPartition(reservation.partition) : nullptr;
    if (followed == nullptr && (!reservation.isChosenByCount || flags.keepsNodes || flags.maintenance))
        return;
    if (auto nodes = followed != nullptr ? followed->nodes : withNodesReplaced(reservation, state);
        nodes != reservation.nodes) {
        auto changed = reservation;
        changed.nodes = std::move(nodes);
        facts.emplace_back(ReservationChanged{std::move(changed)});
    }
}

} // namespace

void updateReservations(const ClusterState& state, Facts& facts)
{
    for (const auto& reservation : state.reservations) {
        if (reservation.span.until <= state.now)
            closeReservation(reservation, state, facts);
    }
    for (const auto& reservation : state.reservations) {
        if (const auto purgeAfter = reservation.flags.purgeAfter; purgeAfter && facts.empty())
            purgeIfIdle(reservation, *purgeAfter, state, facts);
        if (facts.empty())
            updateReservedNodes(reservation, state, facts);
    }
}

std::optional<Time> nextChangeOf(const Reservation& reservation, const ClusterState& state)
{
    auto time = Time::max();
    if (const auto next = reservation.occurrenceAfter(state.now))
        time = next->from > state.now ? next->from : next->until;
    if (const auto overrunEnd = reservation.span.until + state.config->reservationOverrun; overrunEnd > state.now)
        time = std::min(time, overrunEnd);
    if (reservation.idleSince && reservation.flags.purgeAfter)
        time = std::min(time, *reservation.idleSince + *reservation.flags.purgeAfter);
    return time <= endOfTime ? std::optional(time) : std::nullopt;
}

Result<Bitset> nodesWithFeaturesOf(const Reservation& reservation, const ClusterConfig& config)
{
    if (reservation.features.empty())
        return Bitset::filled(config.nodes.count());
    Bitset nodes;
    for (const auto& choice : TRY(resolveConstraint(reservation.features, config.nodes)))
        nodes |= choice.all.nodes();
    return nodes;
}

} // namespace toroid
