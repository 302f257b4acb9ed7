// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "scheduler/machine/network_use.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr int maxStepsNamed = 3;

std::string describeStepHolders(const StepWait& wait, const ClusterState& state)
{
    Words labels;
    for (const JobId id : wait.holders)
        labels.push_back(state.job(id).label() + (state.job(id).isSuspended() ? " (suspended)" : ""));
    if (labels.empty())
        return "";
    return fmt::format(" In its way: job{} {}.", labels.size() == 1 ? "" : "s", joined(labels, ", "));
}

} // namespace

void addStepObstacles(const Job& job, const ClusterState& state, Explanation& explanation)
{
    if (state.config->adapters.empty())
        return;
    if (getsOwnStep(job, *state.config) && !job.steps.empty() && !job.steps.front().measured.failure.empty())
        explanation.obstacle += fmt::format(" {}.", job.steps.front().measured.failure);

    int count = 0;
    auto& blockingJobs = explanation.jobsInTheWay;
    for (const auto& wait : stepWaits(state)) {
        if (wait.waiter.job->id != job.id || ++count > maxStepsNamed)
            continue;
        explanation.obstacle +=
            fmt::format(" Step {} has waited for the interconnect since {}: {}.{}", wait.waiter.label(),
                        formatTime(wait.waiter.step->started), wait.shortage, describeStepHolders(wait, state));
        for (const JobId id : wait.holders) {
            if (id != job.id && std::ranges::count(blockingJobs, id) == 0)
                blockingJobs.push_back(id);
        }
    }
    if (count > maxStepsNamed)
        explanation.obstacle += fmt::format(" In all, {} of its steps wait.", count);
}

} // namespace toroid
