// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/job_names.h"
#include "commands/core/programs.h"
#include "forecast/candidate_places.h"
#include "forecast/explanation.h"
#include "forecast/run_ending.h"
#include "hardware/network/allocation_text.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr auto whyOptions = std::to_array<OptionSpec>({
    {"places", 0, "", "on a torus, also list the best places for the job, and what holds each"},
});

Result<> explainPastJob(Invocation& invocation, const JobReference& reference)
{
    const auto run = TRY(findRun(invocation.cluster, reference));
    invocation.printLine(fmt::format("Job {} ended at {} as {}.", run.label(), formatTime(run.ended.value_or(Time())),
                                     nameOf(run.state)));
    invocation.printLine(describeEnding(run));
    return {};
}

Result<> why(Invocation& invocation, const Options& options)
{
    if (options.operands().size() != 1)
        return fail("give one job, such as 7 or 7_3");
    const auto& state = invocation.state();
    const auto reference = TRY(parseJobReference(options.operands().front()));
    const auto jobs = state.jobsNamed(reference);
    if (jobs.empty())
        return explainPastJob(invocation, reference);
    const auto firstWaiting = std::ranges::find_if(jobs, &Job::isPending);
    const auto& job = firstWaiting != jobs.end() ? **firstWaiting : *jobs.back();
    const auto explanation = explain(job, state);

    const auto reason = job.isPending() ? fmt::format(" ({})", reasonNameOf(job)) : std::string();
    invocation.printLine(fmt::format("Job {} is {}{}.", job.label(), nameOf(job.shownState()), reason));
    invocation.printLine(explanation.obstacle);
    for (const auto& step : job.steps) {
        if (!step.ended && !step.adapterAllocations.empty())
            invocation.printLine(fmt::format("Step {}.{} holds {}.", job.label(), step.number,
                                             joined(formatAdapterAllocations(step.adapterAllocations), "; ")));
    }
    if (options.has("places")) {
        for (const auto& place : candidatePlaces(job, state)) {
            invocation.printLine(describeBlockers(place, state));
            // A box on a torus from topology.yaml is described by its position, so name its nodes too.
            if (!place.boxName.empty())
                invocation.printLine("  Nodes=" + state.config->nodes.format(place.blockers.footprint.midplanes));
        }
    }
    if (explanation.expectedStart)
        invocation.printLine(fmt::format("It should start at {}.", formatTime(*explanation.expectedStart)));
    for (const auto& advice : explanation.advice)
        invocation.printLine(advice);
    return {};
}

} // namespace

Program whyProgram()
{
    return {.name = "why",
            .synopsis = "[--places] JOB",
            .summary = "Say why a job waits and what would start it sooner, or why it has ended",
            .options = whyOptions,
            .run = why};
}

} // namespace toroid
