// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/observation.h"

namespace toroid {

/// squeue names a job's nodes and counts its CPUs, but doesn't say how many are where. They are spread as evenly as
/// the nodes' `unexplained` CPUs allow, or where those don't add up, as the jobs already there do. It may be empty.
/// Even whole nodes are held as shares, which add up when polling sees two jobs on one.
Allocation allocationOf(const ObservedJob& job, const ClusterState& state, std::span<const int> unexplained);

} // namespace toroid
