// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/dependencies.h"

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

std::string userAndNameOf(const Job& job)
{
    return job.request->user + '\0' + job.request->name;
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

DependencyTracker::DependencyTracker(const ClusterState& state)
    : m_state(state)
    , m_due(state.index.dependents.begin(), state.index.dependents.end())
{
}

void DependencyTracker::count(const Job& job, int sign)
{
    if (sign > 0 && job.isPending() && !job.dependencies.list.empty())
        m_due.insert(job.id);
    if (const auto dependents = m_dependentsOf.extract(job.id))
        m_due.insert(dependents.mapped().begin(), dependents.mapped().end());
    if (job.arrayTask)
        countInArray(job, job.arrayTask->arrayId, sign);
    countNamesake(job, sign);
}

void DependencyTracker::countInArray(const Job& task, JobId arrayId, int sign)
{
    const auto found = m_arrays.find(arrayId);
    if (found == m_arrays.end())
        return;
    auto& array = found->second;
    array.pendingCount += task.isPending() ? sign : 0;
    array.unfinishedCount += task.isFinished() ? 0 : sign;
    if (sign < 0)
        return;
    const auto wakeIf = [&](bool condition, std::set<JobId>& dependents) {
        if (condition)
            m_due.merge(std::exchange(dependents, {}));
    };
    wakeIf(array.pendingCount == 0, array.untilAllStart);
    wakeIf(array.unfinishedCount == 0, array.untilAllEnd);
    wakeIf(hasFailed(&task), array.untilOneFails);
    if (array.unfinishedCount == 0)
        m_arrays.erase(found);
}

void DependencyTracker::countNamesake(const Job& job, int sign)
{
    if (!m_countsNamesakes || job.isFinished())
        return;
    const auto entry = m_namesakes.try_emplace(userAndNameOf(job)).first;
    auto& [startedCount, waiting] = entry->second;
    if (!job.isPending())
        startedCount += sign;
    else if (sign > 0)
        waiting.emplace(job.userFacingId().id, job.id);
    else
        waiting.erase({job.userFacingId().id, job.id});
    if (sign > 0 || startedCount > 0)
        return;
    if (waiting.empty())
        m_namesakes.erase(entry);
    else
        m_due.insert(waiting.begin()->second);
}

bool DependencyTracker::hasNamesakeAhead(const Job& job)
{
    if (!std::exchange(m_countsNamesakes, true)) {
        for (const auto* other : m_state.jobs.all())
            countNamesake(*other, 1);
    }
    const auto& namesakes = m_namesakes.at(userAndNameOf(job));
    return namesakes.startedCount > 0 || namesakes.waiting.begin()->second != job.id;
}

DependencyTracker::Targets DependencyTracker::targetsOf(const JobReference& reference, bool isWholeArray)
{
    if (const auto known = m_arrayTargets.find(reference.id); isWholeArray && known != m_arrayTargets.end())
        return known->second;
    Targets targets;
    for (const auto* target : m_state.jobsNamed(reference)) {
        targets.pendingCount += target->isPending() ? 1 : 0;
        targets.unfinishedCount += target->isFinished() ? 0 : 1;
        targets.anyFailed = targets.anyFailed || hasFailed(target);
        targets.lastStart =
            std::max(targets.lastStart, std::optional(target->started.value_or(target->ended.value_or(m_state.now))));
    }
    if (isWholeArray)
        m_arrayTargets.emplace(reference.id, targets);
    return targets;
}

void DependencyTracker::watchArray(JobId arrayId, const Targets& targets, DependencyType type, JobId dependent)
{
    auto& array = m_arrays[arrayId];
    array.pendingCount = targets.pendingCount;
    array.unfinishedCount = targets.unfinishedCount;
    (type == DependencyType::After ? array.untilAllStart : array.untilAllEnd).insert(dependent);
    if (type != DependencyType::After && type != DependencyType::AfterAny)
        array.untilOneFails.insert(dependent);
}

/// Returns whether the dependency is met. If it isn't, `dependency` is changed to record a target's failure, because
/// finished jobs leave the state after MinJobAge. A met `after` raises `notBefore` to the end of its delay.
bool DependencyTracker::updateDependency(Dependency& dependency, const Job& job, Time& notBefore)
{
    if (dependency.type == DependencyType::Singleton)
        return !hasNamesakeAhead(job);
    auto reference = dependency.job;
    const bool namesArray = m_state.index.arrays.contains(reference.id);
    if (dependency.type == DependencyType::AfterCorresponding && job.arrayTask && namesArray)
        reference.arrayIndex = job.arrayTask->index;
    const bool isWholeArray = namesArray && !reference.arrayIndex;
    const auto targets = targetsOf(reference, isWholeArray);
    const bool allFinished = targets.unfinishedCount == 0;

    bool isMet = allFinished;
    switch (dependency.type) {
    case DependencyType::AfterAny: break;
    case DependencyType::AfterNotOk:
        dependency.type = targets.anyFailed ? DependencyType::AfterAny : dependency.type;
        dependency.failed = allFinished && !targets.anyFailed;
        break;
    case DependencyType::After:
        isMet = targets.pendingCount == 0;
        if (isMet && targets.lastStart)
            notBefore = std::max(notBefore, *targets.lastStart + dependency.delay);
        break;
    default: dependency.failed = targets.anyFailed;
    }
    if (isMet || dependency.failed)
        return !dependency.failed;

    if (isWholeArray) {
        watchArray(reference.id, targets, dependency.type, job.id);
    } else {
        for (const auto* target : m_state.jobsNamed(reference))
            m_dependentsOf[target->id].push_back(job.id);
    }
    return false;
}

void DependencyTracker::update(Facts& facts)
{
    if (m_due.empty())
        return;
    for (const JobId id : std::exchange(m_due, {})) {
        const auto* job = m_state.jobs.find(id);
        if (job == nullptr || !job->isPending() || job->dependencies.list.empty())
            continue;
        Dependencies remaining{.anyOf = job->dependencies.anyOf};
        auto notBefore = job->deferredUntil.value_or(m_state.now);
        for (auto dependency : job->dependencies.list) {
            if (dependency.failed || !updateDependency(dependency, *job, notBefore))
                remaining.list.push_back(dependency);
        }
        if (remaining.anyOf && remaining.list.size() < job->dependencies.list.size())
            remaining.list.clear();

        if (notBefore > job->deferredUntil.value_or(m_state.now))
            facts.emplace_back(JobDeferred{id, notBefore});
        if (remaining.canNeverBeMet()
            && job->request->killOnInvalidDependency.value_or(m_state.config->scheduler.killsInvalidDependencies))
            facts.emplace_back(JobEnded{id, JobState::Cancelled});
        else if (remaining != job->dependencies)
            facts.emplace_back(DependenciesChanged{id, std::move(remaining)});
    }
    m_arrayTargets.clear();
}

} // namespace toroid
