// SPDX-License-Identifier: GPL-3.0-only
#include "base/units.h"
#include "hardware/torus/sub_blocks.h"
#include "scheduler/admission_context.h"
#include "scheduler/preemption.h"

#include <bit>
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
        return fail("Job is pending execution: job {} hasn't started", job.label());
    return {};
}

/// The job's first nodes, after any that the step names.
Result<Bitset> nodesForStep(const JobRequest& request, const Job& job, const ClusterConfig& config)
{
    const auto& held = job.allocation.resources.nodes;
    const auto named = TRY(within("Invalid node name specified", config.nodes.parse(request.requiredNodes)));
    const auto asked = static_cast<int>(dividedRoundingUp(request.minNodes, config.computeNodesPerNode()));
    if (!held.containsAll(named) || asked > job.size().nodes)
        return fail("Requested node configuration is not available: job {} has only {}", job.label(),
                    config.nodes.format(held));
    const int usual = named.empty() ? std::min(job.size().nodes, request.tasks > 0 ? request.tasks : anyNodeCount) : 0;
    return named | (held - named).lowest((asked > 0 ? asked : usual) - named.count());
}

/// A step of up to a midplane gets a sub-block that no other step has. A larger one is given all of the job's c-nodes.
Result<Places> subBlockForStep(const JobRequest& request, const Job& job, const ClusterConfig& config)
{
    const auto& torus = config.blueGene();
    auto held = job.allocation.resources.places();
    const auto forTasks =
        request.tasksPerNode > 0
            ? dividedRoundingUp(request.tasks, request.tasksPerNode)
            : dividedRoundingUp(std::int64_t{request.tasks} * request.cpusPerTask, torus.coresPerComputeNode);
    const auto asked = request.minNodes > 0 ? request.minNodes : forTasks;
    if (asked > job.size().computeNodes)
        return fail("Requested node configuration is not available: job {} has only {} c-nodes", job.label(),
                    job.size().computeNodes);

    auto free = held.allComputeNodes();
    for (const auto& step : job.steps) {
        if (!step.ended)
            free -= step.subBlock.empty() ? held.allComputeNodes() : step.subBlock;
    }
    if (asked > 0 && asked <= midplaneSize && torus.dividesMidplanes() && torus.dimensions == torusDimensions) {
        for (const int midplane :
             request.requiredNodes.empty() ? held.nodes : TRY(nodesForStep(request, job, config))) {
            if (const auto box =
                    findSubBlock(static_cast<int>(std::bit_ceil<std::uint64_t>(asked)), withinMidplane(midplane, free)))
                return Places::ofComputeNodes(onMachine(midplane, *box));
        }
    } else if (free == held.allComputeNodes()) {
        return held;
    }
    return fail("Requested nodes are busy: the other steps of job {} leave no room for this one", job.label());
}

} // namespace

Result<> admitCommand(const CancelJobs& command, Admission& admission)
{
    for (const auto* job : TRY(admission.activeJobs(command.ids)))
        admission.facts.emplace_back(JobEnded{job->id, JobState::Cancelled});
    return {};
}

Result<> admitCommand(const HoldJobs& command, Admission& admission)
{
    const auto hold =
        command.hold == Hold::Admin && !admission.actor.administers(admission.config) ? Hold::User : command.hold;
    for (const auto* job : TRY(admission.activeJobs(command.ids))) {
        if (job->hold == Hold::Admin)
            TRY(admission.requireAdministrator("change an administrator's hold"));
        if (!job->isPending() && hold != Hold::None)
            return fail("Job is no longer pending execution: job {} is running; requeuehold stops it", job->label());
        admission.facts.emplace_back(JobHeld{job->id, hold});
    }
    return {};
}

Result<> admitCommand(const RequeueJobs& command, Admission& admission)
{
    for (const auto* job : TRY(admission.activeJobs(command.ids))) {
        TRY(requireStarted(*job));
        if (job->request->kind != JobKind::Batch)
            return fail("Only batch jobs are accepted or processed: job {} has no script to run again", job->label());
        if (!job->request->requeue)
            return fail("Requested operation is presently disabled: job {} was submitted with --no-requeue",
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
    if (admission.config.torus)
        return fail("Requested operation not supported on this system: a BlueGene can't suspend jobs");
    for (const auto* job : TRY(admission.activeJobs(command.ids))) {
        if (command.resume && !job->isSuspended())
            return fail("Job is not suspended: job {} is {}", job->label(), nameOf(job->state));
        TRY(requireStarted(*job));
        if (job->isConfiguring())
            return fail("Requested nodes are busy: the nodes of job {} are still booting", job->label());
        if (!command.resume && job->isSuspended() && !job->resumes)
            return fail("Job is current suspended, requested operation disabled: job {}", job->label());
        admission.facts.emplace_back(JobSuspended{job->id, command.resume});
    }
    return {};
}

Result<> admitCommand(const SignalJobs& command, Admission& admission)
{
    const bool isReal = admission.config.execution.isReal;
    if (command.signal == SIGKILL && !isReal)
        return admitCommand(CancelJobs{command.ids}, admission);
    for (const auto* job : TRY(admission.activeJobs(command.ids))) {
        TRY(requireStarted(*job));
        // The exit status that a shell gives a process which a signal has ended.
        if (endsAProcess(command.signal) && !isReal)
            admission.facts.emplace_back(JobEnded{job->id, JobState::Failed, 128 + command.signal});
    }
    return {};
}

Result<> admitCommand(const StartStep& command, Admission& admission)
{
    const auto& config = admission.config;
    const auto& request = *command.request;
    const auto& job = *TRY(admission.activeJobs({command.id})).front();
    TRY(requireStarted(job));
    if (job.isSuspended())
        return fail("Job is current suspended, requested operation disabled: job {}", job.label());

    if (job.isConfiguring())
        return fail("Requested nodes are busy: the {} of job {} {} still booting", config.torus ? "block" : "nodes",
                    job.label(), config.torus ? "is" : "are");
    const auto places =
        config.torus ? TRY(subBlockForStep(request, job, config)) : Places{TRY(nodesForStep(request, job, config))};
    Step step{
        .number = static_cast<int>(job.steps.size()) + (job.request->kind == JobKind::Run ? 1 : 0),
        .name = request.name,
        .exitCode = request.trueExitCode,
        .started = admission.state.now,
        .nodeList = formatPlaces(places, config),
        .computeNodes = places.size(config),
        .subBlock = config.torus && places != job.allocation.resources.places() ? places.allComputeNodes() : Bitset(),
        .sortsMemory = request.sortsMemory.value_or(job.request->sortsMemory.value_or(config.sortsMemory)),
    };
    step.tasks = request.tasks > 0
                     ? request.tasks
                     : static_cast<int>(std::min<std::int64_t>(
                           std::int64_t{step.computeNodes} * std::max(1, request.tasksPerNode), anyNodeCount));
    step.cpus = std::int64_t{request.overcommit ? step.computeNodes : step.tasks} * request.cpusPerTask;
    std::int64_t cpus = 0;
    for (const int node : places.nodes) {
        const auto* share = job.allocation.resources.shareOf(node);
        cpus += share != nullptr ? share->cpus + share->oversubscribedCpus : config.nodes[node].cpus;
    }
    if (step.cpus > cpus)
        return fail("More processors requested than permitted: job {} has {} CPUs on {}", job.label(), cpus,
                    step.nodeList);

    const auto limit = request.timeLimit.value_or(unlimited);
    if (const auto length = std::min(request.trueRunTime.value_or(unlimited), limit); length < unlimited)
        step.dueAt = step.started + length;
    step.dueState = request.trueRunTime > limit ? JobState::Timeout
                    : step.exitCode == 0        ? JobState::Completed
                                                : JobState::Failed;
    admission.facts.emplace_back(StepChanged{job.id, std::move(step)});
    return {};
}

Result<> admitCommand(const CancelStep& command, Admission& admission)
{
    const auto& job = *TRY(admission.activeJobs({command.id})).front();
    // srun's own step is its job.
    if (job.request->kind == JobKind::Run && command.step == 0)
        return admitCommand(CancelJobs{{job.id}}, admission);
    const auto found = std::ranges::find(job.steps, command.step, &Step::number);
    if (found == job.steps.end() || found->ended)
        return fail("Invalid job id specified: job {} has no running step {}", job.label(), command.step);
    auto step = *found;
    step.state = JobState::Cancelled;
    step.ended = admission.state.now;
    admission.facts.emplace_back(StepChanged{job.id, std::move(step)});
    return {};
}

} // namespace toroid
