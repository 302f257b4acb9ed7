// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/steps.h"

#include "commands/core/resource_text.h"

namespace toroid {
namespace {

/// If the cluster kills a job, Slurm reports the job's step as cancelled.
JobState stepStateFor(JobState state)
{
    const bool wasKilled = state == JobState::Timeout || state == JobState::Requeued || state == JobState::Preempted
                           || state == JobState::NodeFail;
    return wasKilled ? JobState::Cancelled : state;
}

} // namespace

std::optional<int> implicitStepNumber(JobKind kind)
{
    if (kind == JobKind::Allocation)
        return std::nullopt;
    return kind == JobKind::Batch ? batchStep : 0;
}

bool isStepRecorded(int number, const JobRecord& job)
{
    return std::ranges::find(job.details.steps, number, &Step::number) != job.details.steps.end();
}

std::vector<Step> stepsOf(const JobRecord& job, const ClusterConfig& config)
{
    auto steps = job.details.steps;
    const auto number = implicitStepNumber(job.details.kind);
    if (!job.started || !number || isStepRecorded(*number, job) || (number == 0 && config.execution.isReal))
        return steps;

    const bool isBatchStep = number == batchStep;
    steps.insert(steps.begin(), {
                                    .number = *number,
                                    .name = isBatchStep ? "batch" : job.name,
                                    .state = job.details.measured.signal != 0 && job.state == JobState::Failed
                                                 ? JobState::Cancelled
                                                 : stepStateFor(job.state),
                                    .exitCode = job.exitCode,
                                    .started = *job.started,
                                    .ended = job.ended,
                                    .nodeList = isBatchStep ? job.details.firstNode : job.nodeList,
                                    .computeNodes = isBatchStep ? 1 : job.computeNodes,
                                    .tasks = isBatchStep ? 1 : 0,
                                    .cpus = isBatchStep ? job.cpus / std::max(1, job.computeNodes) : job.cpus,
                                    .sortsMemory = job.details.sortsMemory,
                                });
    return steps;
}

JobState unfinishedStepState(const Step& step, const JobRecord& job)
{
    return step.state == JobState::Pending ? step.state : job.state;
}

std::string stepLabel(const JobRecord& job, const Step& step)
{
    return fmt::format("{}.{}", job.label(), step.number == batchStep ? "batch" : std::to_string(step.number));
}

std::string rawStepLabel(const JobRecord& job, const Step& step)
{
    return std::to_string(job.details.rawId != 0 ? job.details.rawId : job.id)
           + stepLabel(job, step).substr(job.label().size());
}

Seconds stepElapsedTime(const Step& step, const JobRecord& job, Time now)
{
    if (step.state == JobState::Pending)
        return {};
    return !isStepRecorded(step.number, job) ? job.elapsed(now) : step.ended.value_or(now) - step.started;
}

int highestExitCode(const std::vector<Step>& steps)
{
    int highest = 0;
    for (const auto& step : steps)
        highest = std::max(highest, step.number != batchStep ? step.exitCode : 0);
    return highest;
}

bool isSelected(const Step& step, const JobRecord& job, const std::vector<JobSelector>& selectors)
{
    return selectors.empty() || std::ranges::any_of(selectors, [&](const JobSelector& selector) {
               return selector.matches(job) && selector.step.value_or(step.number) == step.number;
           });
}

std::vector<StepOfJob> selectedUnfinishedSteps(const std::vector<const Job*>& jobs,
                                               const std::vector<JobSelector>& selectors, const ClusterState& state)
{
    std::vector<StepOfJob> unfinishedSteps;
    for (const auto* job : jobs) {
        if (!job->isRunning() && !job->isSuspended())
            continue;
        const auto record = recordOf(*job, state);
        for (auto& step : stepsOf(record, *state.config)) {
            // The job history doesn't store a job's task count, so take it from the request.
            if (step.number == 0 && !isStepRecorded(0, record))
                step.tasks = static_cast<int>(taskCountOf(*job));
            if (!step.ended && isSelected(step, record, selectors))
                unfinishedSteps.push_back({record, std::move(step)});
        }
    }
    return unfinishedSteps;
}

} // namespace toroid
