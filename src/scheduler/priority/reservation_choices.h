// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/candidate_filter.h"

namespace toroid {

/// Gives a job that may run in several reservations one candidate for each of them in each partition. A job without a
/// reservation is tried in the magnetic ones first.
class ReservationChoices {
public:
    explicit ReservationChoices(const ClusterState& state);

    [[nodiscard]] bool hasMagneticReservation() const { return !m_magnetic.empty(); }
    /// The result is valid until the next call.
    std::span<const PartitionCandidate> expand(const Job& job, std::span<const PartitionCandidate> partitions);

private:
    const ClusterState& m_state;
    /// Only those that are active.
    std::vector<const Reservation*> m_magnetic;
    std::vector<PartitionCandidate> m_candidates;
    std::vector<JobTerms> m_terms;
};

} // namespace toroid
