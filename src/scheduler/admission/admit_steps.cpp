// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/admission_context.h"
#include "scheduler/machine/step_manager.h"

namespace toroid {
namespace {

void setEmulatedOutcome(Step& step, const JobRequest& request)
{
    const auto limit = request.timeLimit.value_or(unlimited);
    if (const auto length = std::min(request.emulatedRunTime.value_or(unlimited), limit); length < unlimited)
        step.dueAt = step.started + length;
    step.exitCode = request.emulatedExitCode;
    step.dueState = request.emulatedRunTime > limit ? JobState::Timeout
                    : step.exitCode == 0            ? JobState::Completed
                                                    : JobState::Failed;
}

} // namespace

Result<> admitCommand(const StartStep& command, Admission& admission)
{
    const auto& config = admission.config;
    const auto& job = *TRY(admission.jobsToChange({command.id})).front();
    // A coordinator may stop another user's job, but not run anything in it.
    if (job.request->user != admission.actor.name)
        TRY(admission.requireAdministrator("start a step in another user's job"));
    if (job.isPending())
        return failBecause("Job is pending execution", "job {} hasn't started", job.label());
    if (job.isSuspended())
        return failBecause("Job is current suspended, requested operation disabled", "job {}", job.label());
    if (job.isConfiguring())
        return failBecause("Requested nodes are busy", "the {} of job {} {} still booting", config.traits().bootedPart,
                           job.label(), config.traits().bootedPartIsPlural ? "are" : "is");

    auto step = TRY(layOutStep(*command.request, job, admission.state));
    if (!config.execution.isReal)
        setEmulatedOutcome(step, *command.request);
    if (!step.network.empty()) {
        auto offer = TRY(createSwitchPlugin(admission.state)->offer(job.id, step));
        step.state = offer.shortage.empty() ? JobState::Running : JobState::Pending;
        step.adapterAllocations = std::move(offer.adapterAllocations);
    }
    admission.facts.emplace_back(StepChanged{job.id, std::move(step)});
    return {};
}

Result<> admitCommand(const CancelStep& command, Admission& admission)
{
    const auto& job = *TRY(admission.jobsToChange({command.id})).front();
    const auto found = std::ranges::find(job.steps, command.step, &Step::number);
    // A job that srun created has a step 0 even if `steps` doesn't list it.
    const bool isImplied = job.request->kind == JobKind::Run && found == job.steps.end();
    // An implied or own step 0 is all that its job runs, so cancelling it cancels the job.
    if (command.step == 0 && (isImplied || getsOwnStep(job, admission.config)))
        return admitCommand(CancelJobs{{job.id}}, admission);
    if (found == job.steps.end() || found->ended)
        return failBecause("Invalid job id specified", "job {} has no running step {}", job.label(), command.step);
    admission.facts.emplace_back(StepChanged{job.id, endedStep(*found, JobState::Cancelled, admission.state.now)});
    return {};
}

} // namespace toroid
