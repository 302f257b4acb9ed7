// SPDX-License-Identifier: GPL-3.0-only
#include "studies/real_outcomes.h"

namespace toroid {

void RealOutcomes::onEvent(const Event& event, const ClusterState& before)
{
    const auto* ended = std::get_if<JobEnded>(&event.fact);
    if (const auto* job = ended != nullptr ? before.jobs.find(ended->id) : nullptr; job != nullptr && job->started) {
        // A killed job has no exit code, but the jobs that depend on it must see it fail.
        const bool isSuccess = ended->state == JobState::Completed || ended->state == JobState::Unknown;
        const int exitCode = std::max(ended->exitCode, isSuccess ? 0 : 1);
        // Also store the outcome under the array's id, for the tasks that never ran.
        m_outcomes[job->id] = m_outcomes[job->userFacingId().id] = {job->elapsed(event.time), exitCode};
        if (job->arrayTask)
            m_taskOutcomes[{job->arrayTask->arrayId, job->arrayTask->index}] = m_outcomes[job->id];
    }
}

std::shared_ptr<const JobRequest> RealOutcomes::withOutcome(JobId id, const JobRequest& request,
                                                            std::span<const int> indexes) const
{
    auto updated = std::make_shared<JobRequest>(request);
    if (const auto entry = m_outcomes.find(id); entry != m_outcomes.end())
        std::tie(updated->emulatedRunTime, updated->emulatedExitCode) = entry->second;
    for (const int index : indexes) {
        if (const auto entry = m_taskOutcomes.find({id, index}); entry != m_taskOutcomes.end())
            updated->taskOutcomes.push_back({index, entry->second.first, entry->second.second});
    }
    return updated;
}

} // namespace toroid
