// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "cluster/job_reservations.h"
#include "scheduler/priority/limits.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

std::string describeDependency(const Dependency& dependency)
{
    const auto job = "job " + formatJobReference(dependency.job);
    switch (dependency.type) {
    case DependencyType::After:
        return dependency.delay > Seconds()
                   ? fmt::format("{} to have started {} ago", job, formatDuration(dependency.delay))
                   : job + " to start";
    case DependencyType::AfterAny: return job + " to end";
    case DependencyType::AfterOk: return job + " to succeed";
    case DependencyType::AfterNotOk: return job + " to fail";
    case DependencyType::AfterCorresponding: return fmt::format("its own task of {} to succeed", job);
    case DependencyType::Singleton: break;
    }
    return "its user's earlier jobs of the same name to end";
}

std::vector<const Job*> jobsDependedOn(const Dependency& dependency, const Job& job, const ClusterState& state)
{
    if (dependency.type == DependencyType::AfterCorresponding)
        return state.jobsNamed({dependency.job.id, job.userFacingId().arrayIndex});
    if (dependency.type != DependencyType::Singleton)
        return state.jobsNamed(dependency.job);
    auto sameName = state.jobs.all();
    std::erase_if(sameName, [&](const Job* other) {
        return other->request->name != job.request->name || other->request->user != job.request->user
               || (other->isPending() && other->userFacingId().id >= job.userFacingId().id);
    });
    return sameName;
}

Explanation explainUnmetDependencies(const Job& job, const ClusterState& state)
{
    const bool isUnsatisfiable = job.dependencies.canNeverBeMet();
    Explanation explanation;
    Words parts;
    for (const auto& dependency : job.dependencies.list) {
        if (dependency.failed != isUnsatisfiable)
            continue;
        parts.push_back(describeDependency(dependency));
        for (const auto* other : jobsDependedOn(dependency, job, state)) {
            if (isUnsatisfiable || !other->isFinished())
                explanation.jobsInTheWay.push_back(other->id);
        }
    }
    const auto conditions = joined(parts, job.dependencies.anyOf ? ", or for " : ", and for ");
    explanation.obstacle =
        isUnsatisfiable ? fmt::format("It can never start: it waits for {}, which can no longer happen.", conditions)
                        : fmt::format("It waits for {}.", conditions);
    if (isUnsatisfiable)
        explanation.advice = {
            fmt::format("Cancel it, or drop the dependency: scontrol update JobId={} Dependency=", job.label())};
    return explanation;
}

} // namespace

bool waitsForUnmodelledReason(const Job& job, const ClusterState& state)
{
    return job.reason == WaitReason::Other
           && !LimitCounter(state).limitsOf(*job.request, job.terms).check(job.terms.size);
}

std::optional<Explanation> explainIneligibility(const Job& job, const ClusterState& state)
{
    const auto release = "scontrol release " + job.label();
    if (job.reason == WaitReason::ReservationDeleted
        || (!job.request->reservation.empty() && reservationsNamedBy(*job.request, state).empty())) {
        return Explanation{.obstacle =
                               fmt::format("Its reservation {} has ended or was deleted.", job.request->reservation),
                           .advice = {fmt::format("Let it run elsewhere: scontrol update JobId={} Reservation={}",
                                                  job.label(), job.hold != Hold::None ? "; " + release : "")}};
    }
    if (job.hold == Hold::User)
        return Explanation{.obstacle = "It is on hold.", .advice = {"Release it: " + release}};
    if (job.hold == Hold::Admin)
        return Explanation{.obstacle = "An administrator has put it on hold.",
                           .advice = {"An administrator can release it: " + release}};
    if (!job.dependencies.list.empty())
        return explainUnmetDependencies(job, state);
    if (job.deferredUntil) {
        const auto* cause = job.request->begin == job.deferredUntil ? "It asked not to begin"
                                                                    : "It was requeued, and may not start again";
        return Explanation{.obstacle = fmt::format("{} before {}.", cause, formatTime(*job.deferredUntil))};
    }
    if (waitsForUnmodelledReason(job, state))
        return Explanation{
            fmt::format("Slurm gives the reason {}, of which Toroid knows no more.", excerpt(job.slurmReasonName))};
    if (!job.arrayTask || job.arrayTask->throttle == 0)
        return std::nullopt;
    std::vector<JobId> started;
    for (const auto* task : state.jobsNamed({job.arrayTask->arrayId})) {
        if (task->isRunning() || task->isSuspended())
            started.push_back(task->id);
    }
    if (std::ssize(started) < job.arrayTask->throttle)
        return std::nullopt;
    return Explanation{.obstacle = fmt::format("Its array may run {} at once, and {} {} running.",
                                               countInWords(job.arrayTask->throttle, "task"),
                                               jobsInWords(started, state), started.size() == 1 ? "is" : "are"),
                       .jobsInTheWay = started,
                       .advice = {fmt::format("Raise the limit: scontrol update JobId={} ArrayTaskThrottle=COUNT",
                                              job.arrayTask->arrayId)}};
}

} // namespace toroid
