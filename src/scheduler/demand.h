// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// What the job may use of its partition, counting nodes that are down or drained.
Demand demandOf(const JobRequest& request, const JobTerms& terms, const Partition& partition,
                const ClusterConfig& config);

/// The partition's limit on size or time that the terms break, if any. The textbook policies have none.
std::optional<WaitReason> brokenLimit(const JobTerms& terms, const Partition& partition, const ClusterConfig& config);

} // namespace toroid
