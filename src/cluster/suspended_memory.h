// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

namespace toroid {

/// Returns what a job still holds while it is suspended. A real job's processes keep their memory, so this has a share
/// without CPUs on each of its nodes. It is empty for other jobs, and where memory isn't allocated.
Resources memoryHeldWhileSuspended(const Job& job, const ClusterConfig& config);

/// Returns the same, except that a job that waits for its time slice keeps all its resources.
Resources heldWhileSuspended(const Job& job, const ClusterConfig& config);

} // namespace toroid
