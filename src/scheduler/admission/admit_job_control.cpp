// SPDX-License-Identifier: GPL-3.0-only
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

} // namespace

Result<> admitCommand(const CancelJobs& command, Admission& admission)
{
    for (const auto* job : TRY(admission.jobsToChange(command.ids)))
        admission.facts.emplace_back(JobEnded{job->id, JobState::Cancelled});
    return {};
}

Result<> admitCommand(const HoldJobs& command, Admission& admission)
{
    const auto hold =
        command.hold == Hold::Admin && !admission.actor.administers(admission.config) ? Hold::User : command.hold;
    for (const auto* job : TRY(admission.jobsToChange(command.ids))) {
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
    for (const auto* job : TRY(admission.jobsToChange(command.ids))) {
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
    for (const auto* job : TRY(admission.jobsToChange(command.ids))) {
        if (command.resume && !job->isSuspended())
            return failBecause("Job is not suspended", "job {} is {}", job->label(), nameOf(job->state));
        TRY(requireStarted(*job));
        if (job->isConfiguring())
            return failBecause("Requested nodes are busy", "the nodes of job {} are still booting", job->label());
        if (!command.resume && job->isSuspended() && !job->resumesAutomatically)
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
        // A shell reports 128 plus the signal for a process that a signal has killed.
        if (endsAProcess(command.signal) && !isReal)
            admission.facts.emplace_back(JobEnded{job->id, JobState::Failed, 128 + command.signal});
    }
    return {};
}

} // namespace toroid
