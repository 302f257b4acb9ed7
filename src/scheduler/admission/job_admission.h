// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// The terms on which the request would be queued, leaving out its priority, or why it is refused.
Result<JobTerms> termsFor(const JobRequest& request, const ClusterState& state, const Hardware& hardware);

/// The least that would serve the request in this partition.
Result<JobSize> sizeFor(const JobRequest& request, const Partition& partition, const ClusterConfig& config,
                        const Hardware& hardware);

} // namespace toroid
