// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains why a job waits from the present state alone, so without an expected start or advice that needs a
/// simulation. The job's stored reason is ignored, because `Priority` often hides the real one.
Explanation findObstacle(const Job& job, const ClusterState& state, const Hardware& hardware);

/// Explains why the scheduler doesn't consider the job at all: a hold, a dependency, a begin time or an array throttle.
std::optional<Explanation> explainIneligibility(const Job& job, const ClusterState& state);

/// Returns whether a real Slurm holds the job back for a reason that Toroid doesn't model.
bool waitsForUnmodelledReason(const Job& job, const ClusterState& state);

/// Formats a count as `1 node` or `2 nodes`.
std::string countInWords(std::int64_t count, std::string_view noun);

/// Formats jobs as `job 1`, `jobs 1 and 2`, or `jobs 1, 2, 3, 4 and 9 more`.
std::string jobsInWords(const std::vector<JobId>& ids, const ClusterState& state);

} // namespace toroid
