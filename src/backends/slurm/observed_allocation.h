// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/observation.h"

namespace toroid {

/// Estimates a job's CPUs on each of its nodes, as squeue gives only their total. `unexplainedCpus` counts, for each
/// node, the CPUs that are busy but belong to no known job. The job's total is spread evenly over the unexplained CPUs
/// or, if there aren't enough of them, over the free CPUs. Even a whole node is held as a NodeShare, so that the
/// amounts add up if a poll sees two jobs on one node.
Allocation allocationOf(const ObservedJob& job, const ClusterState& state, std::span<const int> unexplainedCpus);

} // namespace toroid
