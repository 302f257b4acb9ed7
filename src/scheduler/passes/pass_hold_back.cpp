// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of Pass that keeps later jobs out of a waiting job's way.
#include "scheduler/passes/pass.h"
#include "scheduler/passes/planning_rules.h"

namespace toroid {

void Pass::holdBackFor(const Job& job)
{
    for (const auto& candidate : partitionsOf(job)) {
        const auto demand = availableDemand(job, candidate);
        if (demand.required.count() >= demand.minNodes)
            m_heldBackNodes |= demand.required;
        else
            holdBackPartition(job, *candidate.terms, *candidate.partition);
    }
}

void Pass::holdBackIfAtAssociationLimit(const QueueEntry& entry, const Job& job)
{
    if (!m_state.config->scheduler.stopsAtAssociationLimit)
        return;
    const auto& evaluation = m_candidates.evaluate(entry);
    if (!isSharedAssociationLimit(evaluation.partitions.empty() ? std::string(evaluation.brokenLimit)
                                                                : brokenLimitOf(job)))
        return;
    for (const auto& inPartition : entry.conditions->partitions) {
        if (!inPartition.obstacle)
            holdBackPartition(job, job.terms, *inPartition.partition);
    }
}

void Pass::holdBackPartition(const Job& job, const JobTerms& terms, const Partition& partition)
{
    const auto reservationName = reservationTried(*job.request, terms);
    if (isHeldBack(reservationName, {&partition}))
        return;
    Demand demand{.request = job.request.get(), .usable = partition.nodes};
    applyReservations(demand, terms, {m_state.now, m_state.now + Seconds(1)}, m_state);
    // Jobs inside and outside a reservation of cores share its nodes, and must not hold each other back.
    for (const auto& other : m_state.reservations)
        demand.usable -= other.shares.empty() ? Bitset() : other.nodes;
    m_heldBackNodes |= demand.fullyUsableNodes();
    const auto* reservation = m_state.findReservation(reservationName);
    m_heldBackPartitions.emplace_back(&partition, reservation != nullptr ? std::string_view(reservation->name)
                                                                         : std::string_view());
}

bool Pass::isHeldBack(std::string_view reservation, const PartitionCandidate& candidate) const
{
    return std::ranges::any_of(m_heldBackPartitions, [&](const auto& heldBack) {
        return heldBack.first == candidate.partition && heldBack.second == reservation;
    });
}

bool Pass::isHeldBack(const QueueEntry& entry)
{
    // A magnetic reservation may still have room for the job.
    if (entry.conditions && entry.conditions->reservation.empty() && m_reservationChoices.hasMagneticReservation())
        return std::ranges::all_of(
            partitionsOf(m_state.job(entry.firstId())),
            [&](const PartitionCandidate& candidate) { return isHeldBack(candidate.terms->reservation, candidate); });
    return std::ranges::all_of(m_candidates.evaluate(entry).partitions, [&](const PartitionCandidate& candidate) {
        return isHeldBack(entry.conditions->reservation, candidate);
    });
}

bool Pass::allAreHeldBack() const
{
    return m_state.reservations.empty() && m_heldBackPartitions.size() == m_state.partitions.size();
}

} // namespace toroid
