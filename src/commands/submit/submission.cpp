// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/submission.h"

#include "commands/core/report.h"
#include "commands/submit/batch_script.h"
#include "forecast/explanation.h"

namespace toroid {

void setOutcomeFromScript(JobRequest& request)
{
    if (const auto outcome = outcomeOf(request.script.view())) {
        request.emulatedRunTime = outcome->runTime;
        request.emulatedExitCode = outcome->exitCode;
    }
}

Result<JobId> submit(Invocation& invocation, JobRequest request, LaterComponents laterComponents)
{
    if (invocation.state().config->execution.isReal && !request.workDirectory.starts_with('/'))
        return fail("the working directory has been removed; go to another, or give --chdir");
    if (request.tasks > 0 && request.tasks < request.minNodes
        && invocation.state().config->traits().allocatesWithinNodes) {
        invocation.warnings.push_back(fmt::format("can't run {0} processes on {1} nodes, setting nnodes to {0}",
                                                  request.tasks, request.minNodes));
        request.minNodes = request.maxNodes = request.tasks;
    }
    const SubmitJob command{std::make_shared<const JobRequest>(std::move(request)), std::nullopt,
                            std::move(laterComponents)};
    TRY(invocation.execute(command));
    return invocation.reply.submitted.value_or(0);
}

Result<> reportExpectedStart(Invocation& invocation, const JobRequest& request)
{
    TRY(invocation.cluster.settle());
    const auto& state = invocation.state();
    const auto expectedStart =
        TRY(withErrorContext("allocation failure", forecast(request, invocation.caller.actor, state)));
    if (!expectedStart) {
        return failBecause("allocation failure",
                           "Requested node configuration is not available: the job would be accepted, "
                           "but it would wait for more than its turn; submit it and ask 'why'");
    }
    const auto& allocation = expectedStart->allocation;
    const auto nextJobId = std::max(state.lastJobId + 1, state.config->firstJobId);
    invocation.notes.push_back(fmt::format("Job {} to start at {} using {} processors on nodes {} in partition {}",
                                           nextJobId, Cell::time(expectedStart->start, "").text, allocation.size.cpus,
                                           formatPlaces(allocation.resources.places(), *state.config),
                                           expectedStart->partition));
    return {};
}

} // namespace toroid
