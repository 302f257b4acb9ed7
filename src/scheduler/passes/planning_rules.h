// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/waiting_queue.h"

// These rules say for which waiting jobs Slurm's passes keep resources free.

namespace toroid {

/// Returns the least priority with which a job is planned, or holds back its partition. That is the MinPrioThreshold of
/// its partition's QOS, its QOS or its association, or else bf_min_prio_reserve.
std::int64_t minPriorityToPlan(const Job& job, const ClusterState& state);

/// Compares the job's priority with minPriorityToPlan(), which is looked up once for the job's entry.
bool hasPriorityToPlan(const QueueEntry& entry, const Job& job, const ClusterState& state);

/// Returns when the job will have waited for bf_min_age_reserve.
Time oldEnoughToPlanAt(const Job& job, const ClusterState& state);

bool hasNoReserveQos(const Job& job, const ClusterConfig& config);

/// Returns whether a reason such as `AssocGrpCpuLimit` names a limit of an association that other jobs have used up.
bool isSharedAssociationLimit(std::string_view reasonName);

} // namespace toroid
