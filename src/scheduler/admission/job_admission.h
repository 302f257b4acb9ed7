// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

class SchedulerTables;

/// Returns the terms with which the request would be queued, without its priority, or the reason why it is refused.
Result<JobTerms> termsFor(const JobRequest& request, SchedulerTables& tables);

/// Returns the smallest size that serves the request in this partition.
Result<JobSize> sizeFor(const JobRequest& request, const Partition& partition, const ClusterConfig& config,
                        const Hardware& hardware);

} // namespace toroid
