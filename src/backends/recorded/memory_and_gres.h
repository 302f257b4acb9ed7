// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// Returns the GRES among a run's TRES, by name and without types.
Counts gresIn(const Counts& tres);

/// Makes the request ask for the memory and GRES that the recorded job had on that many nodes.
void requestMemoryAndGres(JobRequest& request, const Counts& tres, int nodes, const ClusterConfig& config);

} // namespace toroid
