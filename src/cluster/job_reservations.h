// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// How jobs and reservations refer to each other.
namespace toroid {

/// Returns whether the job passes all of the reservation's access lists.
bool admitsJob(const Reservation& reservation, const JobRequest& request, const JobTerms& terms,
               const ClusterConfig& config);

/// Formats the access lists as `Users=ann Accounts=`, with the rarer lists only if they are set.
std::string formatAccess(const Reservation& reservation);

/// Returns whether the job may start in the reservation now.
bool isOpenTo(const Reservation& reservation, const JobRequest& request, const JobTerms& terms,
              const ClusterState& state);

/// Returns the name of the reservation in which the scheduler is trying the job, or empty text.
inline const std::string& reservationTried(const JobRequest& request, const JobTerms& terms)
{
    return terms.reservation.empty() ? request.reservation : terms.reservation;
}

/// Returns those of the reservations in the job's `--reservation` that exist, in that order.
std::vector<const Reservation*> reservationsNamedBy(const JobRequest& request, const ClusterState& state);

/// Returns whether the job runs in this reservation, or waits for it.
bool namesReservation(const JobRequest& request, const std::string& name);

/// Narrows a started job's request to the reservation and the licences that it got, so that limits and reports see
/// only those. A requeued job gets its choices back from restoreChoices().
void recordChoicesMade(Job& job);
void restoreChoices(Job& job);

} // namespace toroid
