// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/het_job_changes.h"

#include "cluster/het_jobs.h"
#include "scheduler/priority/preemption.h"

namespace toroid {
namespace {

/// The script runs in the leader. Any other component may be cancelled or time out alone, once it has started.
bool endsWholeJob(const Job* component)
{
    return component->isFinished()
           && (component->id == component->hetLeaderId() || !component->started
               || component->state == JobState::NodeFail || component->state == JobState::Preempted);
}

void followOtherComponents(const Job& job, const HetComponents& components, Time now, Facts& facts)
{
    const bool isSplit =
        std::ranges::any_of(components, &Job::isPending) && std::ranges::any_of(components, [](const Job* component) {
            return component->isRunning() || component->isSuspended();
        });
    if (const auto ended = std::ranges::find_if(components, endsWholeJob); ended != components.end()) {
        facts.emplace_back(JobEnded{job.id, (*ended)->state, (*ended)->exitCode});
    } else if (isSplit && !components.front()->request->requeue) {
        facts.emplace_back(JobEnded{job.id, JobState::Cancelled});
    } else if (isSplit && !job.isPending()) {
        addRequeue(facts, job, JobState::Requeued, now);
    } else if (const auto suspended = std::ranges::find_if(components, &Job::isSuspended);
               suspended != components.end() && job.isRunning() && !job.isConfiguring()) {
        facts.emplace_back(JobSuspended{job.id, (*suspended)->resumesAutomatically});
    }
}

} // namespace

void keepComponentsTogether(const ClusterState& state, Facts& facts)
{
    HetComponents components;
    for (const JobId id : state.index.hetComponents) {
        const auto& job = state.job(id);
        if (components.empty() || components.front()->hetLeaderId() != job.hetLeaderId())
            components = componentsOf(job, state);
        followOtherComponents(job, components, state.now, facts);
    }
}

} // namespace toroid
