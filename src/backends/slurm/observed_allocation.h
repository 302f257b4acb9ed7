// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/observation.h"

namespace toroid {

/// Estimates a job's CPUs on each of its nodes, as squeue gives only their total. They are spread evenly over the
/// `unexplainedCpus` CPUs, which are busy but belong to no known job. If those are too few, or the list is empty, they
/// are spread over the free CPUs. Even whole nodes are held as shares, so that they add up if a poll sees two jobs on
/// one node.
Allocation allocationOf(const ObservedJob& job, const ClusterState& state, std::span<const int> unexplainedCpus);

} // namespace toroid
