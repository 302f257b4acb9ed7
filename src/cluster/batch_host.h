// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Returns the node that runs a started job's script: the first that has the features of `--batch`, or else the first.
int batchHostOf(const Job& job, const ClusterConfig& config);

/// Refuses a `--batch` that names a feature which `--constraint` doesn't.
Result<> checkBatchFeatures(const JobRequest& request);

/// Whether `--no-kill` lets a started job go on when `failedNodes` go down.
bool survivesFailureOf(const Bitset& failedNodes, const Job& job, const ClusterState& state);

/// Returns the fact that takes `failedNodes` away from a job that survives their failure.
JobResized resizeWithout(const Bitset& failedNodes, const Job& job, const ClusterConfig& config);

} // namespace toroid
