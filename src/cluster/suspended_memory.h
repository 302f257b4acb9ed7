// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

namespace toroid {

/// Returns what a job still holds while it is suspended: its licences, and shares without CPUs. Those have the GRES of
/// nodes that it shares, and the memory of a real job, whose processes keep it.
Resources keptWithoutCpus(const Job& job, const ClusterConfig& config);

/// Returns the same, except that a job that waits for its time slice keeps all its resources.
Resources heldWhileSuspended(const Job& job, const ClusterConfig& config);

/// Returns whether `holder` has whole nodes with a kind of GRES that the request needs. It keeps that GRES while it is
/// suspended, but not as a share, because a share would also keep out jobs that want the whole node and no GRES.
bool keepsGresOfWholeNodesFrom(const JobRequest& request, const Job& holder);

} // namespace toroid
