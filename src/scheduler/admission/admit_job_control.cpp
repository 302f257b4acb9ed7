// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/het_jobs.h"
#include "scheduler/admission/admission_context.h"
#include "scheduler/priority/preemption.h"

#include <csignal>

namespace toroid {
namespace {

bool endsAProcess(int signal)
{
    constexpr std::array harmless{0, SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    return std::ranges::count(harmless, signal) == 0;
}

Result<> requireStarted(const Job& job)
{
    if (job.isPending())
        return failBecause("Job is pending execution", "job {} hasn't started", job.label());
    return {};
}

/// Returns the jobs with these ids, and all components of those for which `standsForAll` is true.
Result<std::vector<const Job*>> jobsWithComponents(std::vector<JobId> ids, const Admission& admission,
                                                   const auto& standsForAll)
{
    for (const auto* job : TRY(admission.jobsToChange(ids))) {
        if (job->isHetComponent() && standsForAll(*job))
            std::ranges::transform(unfinishedComponentsOf(*job, admission.state), std::back_inserter(ids), &Job::id);
    }
    return admission.jobsToChange(ids);
}

bool isLeader(const Job& job)
{
    return job.id == job.hetLeaderId();
}

/// Refuses a component whose leader isn't among the jobs, which are sorted by id.
Result<>
requireLeader(const Job& job, const std::vector<const Job*>& jobs,
              std::string_view summary = "Operation not permitted on individual component of heterogeneous job")
{
    if (!std::ranges::binary_search(jobs, job.hetLeaderId(), {}, &Job::id))
        return failBecause(std::string(summary), "{} is a part of job {}; name that", job.label(), job.hetLeaderId());
    return {};
}

} // namespace

Result<> admitCommand(const CancelJobs& command, Admission& admission)
{
    const auto cancelsAll = [&](const Job& job) {
        return isLeader(job) || admission.config.scheduler.actsOnWholeHetJob;
    };
    const auto jobs = TRY(jobsWithComponents(command.ids, admission, cancelsAll));
    for (const auto* job : jobs) {
        if (job->isPending())
            TRY(requireLeader(*job, jobs));
        admission.facts.emplace_back(JobEnded{job->id, JobState::Cancelled});
    }
    return {};
}

Result<> admitCommand(const HoldJobs& command, Admission& admission)
{
    const auto hold =
        command.hold == Hold::Admin && !admission.actor.administers(admission.config) ? Hold::User : command.hold;
    const auto holdsAll = [&](const Job& /*job*/) { return admission.config.scheduler.actsOnWholeHetJob; };
    for (const auto* job : TRY(jobsWithComponents(command.ids, admission, holdsAll))) {
        if (job->hold == Hold::Admin)
            TRY(admission.requireAdministrator("change an administrator's hold"));
        if (!job->isPending() && hold != Hold::None)
            return failBecause("Job is no longer pending execution", "job {} is running; requeuehold stops it",
                               job->label());
        admission.facts.emplace_back(JobHeld{job->id, hold});
    }
    return {};
}

Result<> admitCommand(const RequeueJobs& command, Admission& admission)
{
    const auto jobs = TRY(jobsWithComponents(command.ids, admission, isLeader));
    for (const auto* job : jobs) {
        TRY(requireLeader(*job, jobs, "Job not heterogeneous job leader"));
        TRY(requireStarted(*job));
        if (job->request->kind != JobKind::Batch)
            return failBecause("Only batch jobs are accepted or processed", "job {} has no script to run again",
                               job->label());
        if (!job->request->requeue)
            return failBecause("Requested operation is presently disabled", "job {} was submitted with --no-requeue",
                               job->label());
        addRequeue(admission.facts, *job, JobState::Requeued, admission.state.now);
        if (command.hold)
            admission.facts.emplace_back(JobHeld{job->id, Hold::User});
    }
    return {};
}

Result<> admitCommand(const SuspendJobs& command, Admission& admission)
{
    TRY(admission.requireAdministrator("suspend or resume jobs"));
    if (!admission.config.traits().canSuspendJobs)
        return failBecause("Requested operation not supported on this system", "a BlueGene can't suspend jobs");
    const auto jobs = TRY(jobsWithComponents(command.ids, admission, isLeader));
    for (const auto* job : jobs) {
        TRY(requireLeader(*job, jobs));
        if (command.resume && job->waitsForTimeSlice)
            return failBecause("Requested operation is presently disabled", "job {} waits for its time slice",
                               job->label());
        if (command.resume && !job->isSuspended())
            return failBecause("Job is not suspended", "job {} is {}", job->label(), nameOf(job->state));
        TRY(requireStarted(*job));
        if (job->isConfiguring())
            return failBecause("Requested nodes are busy", "the nodes of job {} are still booting", job->label());
        if (!command.resume && job->isSuspended() && !job->resumesAutomatically && !job->waitsForTimeSlice)
            return failBecause("Job is current suspended, requested operation disabled", "job {}", job->label());
        // A resume only marks the job, because another job may have its resources now. It runs once they are free.
        admission.facts.emplace_back(JobSuspended{.id = job->id, .resumesAutomatically = command.resume});
    }
    return {};
}

Result<> admitCommand(const SignalJobs& command, Admission& admission)
{
    const bool isReal = admission.config.execution.isReal;
    if (command.signal == SIGKILL && !isReal)
        return admitCommand(CancelJobs{command.ids}, admission);
    for (const auto* job : TRY(admission.jobsToChange(command.ids))) {
        TRY(requireStarted(*job));
        if (!endsAProcess(command.signal) || isReal)
            continue;
        // A shell that survives reports 128 plus the signal for a process that the signal has killed.
        const bool killsShell = command.scope != SignalJobs::Scope::Steps;
        if (killsShell)
            admission.facts.emplace_back(RunMeasured{job->id, {.signal = command.signal}});
        admission.facts.emplace_back(JobEnded{job->id, JobState::Failed, killsShell ? 0 : 128 + command.signal});
    }
    return {};
}

} // namespace toroid
