// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/reservation_choices.h"

#include "cluster/job_reservations.h"

namespace toroid {

ReservationChoices::ReservationChoices(const ClusterState& state)
    : m_state(state)
{
    for (const auto& reservation : state.reservations) {
        if (reservation.flags.isMagnetic && reservation.isActive(state.now))
            m_magnetic.push_back(&reservation);
    }
}

std::span<const PartitionCandidate> ReservationChoices::expand(const Job& job,
                                                               std::span<const PartitionCandidate> partitions)
{
    const auto& request = *job.request;
    if (request.reservation.empty() ? m_magnetic.empty() : m_state.findReservation(request.reservation) != nullptr)
        return partitions;
    const auto reservations = request.reservation.empty() ? m_magnetic : reservationsNamedBy(request, m_state);
    m_candidates.clear();
    m_terms.clear();
    // The candidates point into m_terms, so it must not grow later.
    m_terms.reserve(reservations.size() * partitions.size());
    for (const auto* reservation : reservations) {
        for (auto candidate : partitions) {
            if (!isOpenTo(*reservation, request, *candidate.terms, m_state))
                continue;
            m_terms.emplace_back(*candidate.terms).reservation = reservation->name;
            candidate.terms = &m_terms.back();
            m_candidates.push_back(candidate);
        }
    }
    if (request.reservation.empty())
        m_candidates.insert(m_candidates.end(), partitions.begin(), partitions.end());
    return m_candidates;
}

} // namespace toroid
