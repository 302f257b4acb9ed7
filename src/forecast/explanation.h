// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// When and where a job would start if every running job used its whole limit and nothing else arrived.
struct Forecast {
    Time start;
    std::string partition;
    Allocation allocation;
};

/// For a job that isn't submitted, as `sbatch --test-only` tells it. The error is the refusal that submitting would
/// meet; no forecast means that it would wait for something other than its turn.
Result<std::optional<Forecast>> forecast(const JobRequest& request, const Actor& actor, const ClusterState& state);

struct Explanation {
    /// The real obstacle, in a sentence.
    std::string obstacle;
    std::vector<JobId> jobsInTheWay;
    /// Empty if none is in the way.
    std::string reservation;
    std::optional<Time> expectedStart;
    /// Sentences on what would start sooner, or at all.
    Words advice;
};

/// Why a job waits. For one that doesn't, the obstacle says what it does instead.
Explanation explain(const Job& job, const ClusterState& state);

} // namespace toroid
