// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// Returns the GRES among a run's TRES, by name and without types.
Counts gresIn(const Counts& tres);

/// Returns each GRES once: with its type if the TRES give that, and otherwise without.
Counts gresByTypeIn(const Counts& tres);

/// Returns those of gresIn(), and each that has a type once more with that type.
Counts gresWithTypesIn(const Counts& tres);

bool hasEnoughNodesWithMemory(std::int64_t memoryMb, int count, const ClusterConfig& config);

/// Makes the request ask for the memory and GRES in `tres`, which are a recorded job's totals over its `nodes` nodes.
void requestMemoryAndGres(JobRequest& request, const Counts& tres, int nodes, const ClusterConfig& config);

} // namespace toroid
