// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

NodeUse nodeUseOf(const JobRequest& request, const Partition& partition, const ClusterConfig& config);

/// What the job may use of its partition, counting nodes that are down, drained or reserved.
Demand demandOf(const JobRequest& request, const JobTerms& terms, const Partition& partition,
                const ClusterConfig& config);

void confineTo(Demand& demand, const Places& places);
/// One of watts alone leaves the job all nodes.
void confineTo(Demand& demand, const Reservation& reservation);

/// Takes out what reservations keep from the job if it runs through the span. For a job with a reservation of its
/// own, that is all outside it too.
void keepToReservations(Demand& demand, const JobTerms& terms, TimeSpan span, const ClusterState& state);

/// The partition's limit on size or time, or its access list, that the terms break. The textbook policies have none.
std::optional<WaitReason> brokenLimit(const JobTerms& terms, const Partition& partition, const ClusterConfig& config);

/// TRESBillingWeights applied to a job of this size; without any, its CPUs.
std::int64_t billingOf(const JobRequest& request, const JobSize& size, const Partition& partition,
                       const ClusterConfig& config);

/// Whether the licences are there beside those in use.
bool licencesAreFree(const Counts& wanted, const Counts& used, const ClusterConfig& config);

} // namespace toroid
