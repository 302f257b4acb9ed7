// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <unordered_map>

namespace toroid {

/// Collects the run times and exit codes of real jobs, which the emulator needs in order to repeat them.
class RealOutcomes {
public:
    void onEvent(const Event& event, const ClusterState& before);

    /// Returns a copy of the request with the job's real run time and exit code, and those of these array tasks.
    [[nodiscard]] std::shared_ptr<const JobRequest> withOutcome(JobId id, const JobRequest& request,
                                                                std::span<const int> indexes = {}) const;
    [[nodiscard]] bool has(JobId id) const { return m_outcomes.contains(id); }

private:
    /// Each outcome is a run time and an exit code. A task's key is its array's id and its index.
    std::unordered_map<JobId, std::pair<Seconds, int>> m_outcomes;
    std::map<std::pair<JobId, int>, std::pair<Seconds, int>> m_taskOutcomes;
};

} // namespace toroid
