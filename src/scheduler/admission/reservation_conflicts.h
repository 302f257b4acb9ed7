// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/admission/admission_context.h"

namespace toroid {

/// Returns the other reservations at the same time with which this one may share nothing.
std::vector<const Reservation*> conflictingReservations(const Reservation& reservation, const ClusterState& state);

/// Returns the jobs outside the reservation that may still be running when it begins.
std::vector<const Job*> overlappingJobs(const Reservation& reservation, const ClusterState& state);

/// Adds up what conflictingReservations() hold and, if `withJobs`, what overlappingJobs() do.
Resources takenFrom(const Reservation& reservation, const ClusterState& state, bool withJobs);

/// Refuses a reservation that overlaps another one or a running job, or that would leave one of its own jobs outside.
Result<> checkNoConflicts(const Reservation& reservation, const Reservation* oldReservation,
                          const Admission& admission);

} // namespace toroid
