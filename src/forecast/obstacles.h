// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// All that the present state tells about a waiting job: no expected start, and only advice that needs no trial.
/// The job's stored reason isn't relied on, as `Priority` often hides the real one.
Explanation obstacleOf(const Job& job, const ClusterState& state, const Hardware& hardware);

/// What keeps the scheduler from even considering the job: a hold, a dependency, a begin time or its array.
std::optional<Explanation> ineligibility(const Job& job, const ClusterState& state);

/// Whether a real cluster keeps the job back for a reason that emulation doesn't have.
bool waitsBeyondModel(const Job& job, const ClusterState& state);

/// `1 node`, `2 nodes`.
std::string countInWords(std::int64_t count, std::string_view thing);

/// `job 1`, `jobs 1 and 2`, or `jobs 1, 2, 3, 4 and 9 more`.
std::string jobsInWords(const std::vector<JobId>& ids, const ClusterState& state);

} // namespace toroid
