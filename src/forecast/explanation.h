// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// A Forecast says when and where a job would start if every running job used its whole time limit and no new job
/// arrived.
struct Forecast {
    Time start;
    std::string partition;
    Allocation allocation;
};

/// Predicts the start of a job without submitting it, for `sbatch --test-only`. Fails if the submission would be
/// refused. Returns no forecast if the job would wait for something other than its turn.
Result<std::optional<Forecast>> forecast(const JobRequest& request, const Actor& actor, const ClusterState& state);

struct Explanation {
    /// One sentence says what keeps the job waiting.
    std::string obstacle;
    std::vector<JobId> jobsInTheWay;
    /// The name of the reservation that blocks the job, or empty.
    std::string reservation;
    std::optional<Time> expectedStart;
    /// Each sentence suggests a change that would let the job start, or start sooner.
    Words advice;
};

/// Explains why a job waits. If the job isn't pending, `obstacle` describes its state instead.
Explanation explain(const Job& job, const ClusterState& state);

} // namespace toroid
