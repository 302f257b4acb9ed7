// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// The GRES among a run's trackable resources, by kind.
Counts gresIn(const Counts& tres);

/// Has the request ask for the memory and GRES that its job had on that many nodes.
void requestNodeNeeds(JobRequest& request, const Counts& tres, int nodes, const ClusterConfig& config);

} // namespace toroid
