// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/dependencies.h"

#include <set>

namespace toroid {
namespace {

bool hasFailed(const Job* job)
{
    return job->isFinished() && job->state != JobState::Completed;
}

/// Returns whether the dependencies wait for the job `targetId`, directly or through other jobs.
bool leadsTo(const Dependencies& dependencies, JobId targetId, const ClusterState& state)
{
    std::vector<const Dependencies*> toVisit{&dependencies};
    std::set<JobId> visitedJobs;
    while (!toVisit.empty()) {
        const auto* next = toVisit.back();
        toVisit.pop_back();
        for (const auto& dependency : next->list) {
            for (const auto* job : state.jobsNamed(dependency.job)) {
                if (visitedJobs.insert(job->id).second)
                    toVisit.push_back(&job->dependencies);
            }
        }
    }
    return visitedJobs.contains(targetId);
}

bool hasSameNameAhead(const Job& job, const ClusterState& state)
{
    const auto isAhead = [&](JobId id) {
        const auto& other = state.job(id);
        return other.request->name == job.request->name && other.request->user == job.request->user
               && (!other.isPending()
                   || std::pair(other.userFacingId().id, other.id) < std::pair(job.userFacingId().id, job.id));
    };
    const auto& index = state.index;
    return std::ranges::any_of(index.running, isAhead) || std::ranges::any_of(index.suspended, isAhead)
           || std::ranges::any_of(index.queue, isAhead);
}

/// Returns whether the dependency is met. If it isn't, `dependency` is changed to record a target's failure, because
/// finished jobs leave the state after MinJobAge. A met `after` raises `notBefore` to the end of its delay.
bool updateDependency(Dependency& dependency, const Job& job, const ClusterState& state, Time& notBefore)
{
    auto reference = dependency.job;
    if (dependency.type == DependencyType::AfterCorresponding && job.arrayTask
        && state.index.arrays.contains(reference.id))
        reference.arrayIndex = job.arrayTask->index;
    const auto targets = state.jobsNamed(reference);
    const bool allFinished = std::ranges::all_of(targets, &Job::isFinished);
    const bool anyFailed = std::ranges::any_of(targets, hasFailed);

    switch (dependency.type) {
    case DependencyType::Singleton: return !hasSameNameAhead(job, state);
    case DependencyType::AfterAny: return allFinished;
    case DependencyType::AfterNotOk:
        dependency.type = anyFailed ? DependencyType::AfterAny : dependency.type;
        dependency.failed = allFinished && !anyFailed;
        return allFinished && anyFailed;
    case DependencyType::After:
        if (std::ranges::any_of(targets, &Job::isPending))
            return false;
        for (const auto* target : targets)
            notBefore =
                std::max(notBefore, target->started.value_or(target->ended.value_or(state.now)) + dependency.delay);
        return true;
    default: dependency.failed = anyFailed; return allFinished && !anyFailed;
    }
}

} // namespace

Result<Dependencies> admitDependencies(std::string_view text, const Job* dependent, const ClusterState& state)
{
    auto dependencies = TRY(withErrorContext("Job dependency problem", parseDependencies(text)));
    for (const auto& [type, job, delay, failed] : dependencies.list) {
        if (type == DependencyType::Singleton || !state.jobsNamed(job).empty())
            continue;
        if (job.id > state.lastJobId)
            return failBecause("Job dependency problem", "there is no job {}", formatJobReference(job));
        if (type != DependencyType::After && type != DependencyType::AfterAny)
            return failBecause("Job dependency problem",
                               "job {} ended more than MinJobAge ago, so how it ended is no longer known",
                               formatJobReference(job));
    }
    if (dependent != nullptr && leadsTo(dependencies, dependent->id, state))
        return failBecause("Job dependency problem", "job {} would wait for itself", dependent->label());
    return dependencies;
}

void updateDependencies(const ClusterState& state, Facts& facts)
{
    for (const JobId id : state.index.dependents) {
        const auto& job = state.job(id);
        Dependencies remaining{.anyOf = job.dependencies.anyOf};
        auto notBefore = job.deferredUntil.value_or(state.now);
        for (auto dependency : job.dependencies.list) {
            if (dependency.failed || !updateDependency(dependency, job, state, notBefore))
                remaining.list.push_back(dependency);
        }
        if (remaining.anyOf && remaining.list.size() < job.dependencies.list.size())
            remaining.list.clear();

        if (notBefore > job.deferredUntil.value_or(state.now))
            facts.emplace_back(JobDeferred{id, notBefore});
        if (remaining.canNeverBeMet()
            && job.request->killOnInvalidDependency.value_or(state.config->scheduler.killsInvalidDependencies))
            facts.emplace_back(JobEnded{id, JobState::Cancelled});
        else if (remaining != job.dependencies)
            facts.emplace_back(DependenciesChanged{id, std::move(remaining)});
    }
}

} // namespace toroid
