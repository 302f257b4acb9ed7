// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

NodeSharingRules nodeSharingRulesFor(const JobRequest& request, const Partition& partition,
                                     const ClusterConfig& config);

/// Returns what the job may use of its partition, including nodes that are down, drained or reserved.
Demand demandOf(const JobRequest& request, const JobTerms& terms, const Partition& partition,
                const ClusterConfig& config);

/// Restricts the job to the reservation's nodes. One of watts alone, or with FLEX or ANY_NODES, restricts nothing.
void restrictTo(Demand& demand, const Reservation& reservation);

/// Removes the nodes that other reservations hold at any time in the span. A job with its own reservation is also
/// restricted to it.
void applyReservations(Demand& demand, const JobTerms& terms, TimeSpan span, const ClusterState& state);

/// Returns when the job stops waiting for its `--switches`. Returns nothing without that option, or if the cluster has
/// no topology.
std::optional<Time> switchWaitEndOf(const Job& job, const ClusterConfig& config);

/// Returns the partition's size limit, time limit or access list that the job violates, if any. Only Policy::Slurm
/// enforces them.
std::optional<WaitReason> brokenLimit(const JobTerms& terms, const Partition& partition, const ClusterConfig& config);

/// Applies TRESBillingWeights to a job of this size. Without weights, the job is billed for its CPUs.
std::int64_t billingOf(const JobRequest& request, const JobSize& size, const Partition& partition,
                       const ClusterConfig& config);

/// Returns whether the wanted licences are available beside those in use.
bool licencesAreFree(const Counts& requested, const Counts& used, const ClusterConfig& config);

/// Returns the licences that the job would get beside those in use: all that it asks for, or the first free one of
/// `a|b`.
std::optional<Counts> freeLicencesFor(const JobRequest& request, const Counts& used, const ClusterConfig& config);

} // namespace toroid
