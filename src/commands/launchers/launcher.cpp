// SPDX-License-Identifier: GPL-3.0-only
#include "commands/launchers/launcher.h"

#include "base/shell_words.h"
#include "commands/launchers/poe.h"
#include "hardware/hardware.h"
#include "hardware/torus/locations.h"
#include "hardware/torus/step_size.h"
#include "scheduler/machine/step_manager.h"
#include "slurmtext/units.h"

#include <fmt/ranges.h>

namespace toroid {
namespace {

/// Returns the step that a request describes, before any nodes are allocated.
Step requestedStep(const JobRequest& request)
{
    const std::int64_t tasksPerNode = request.tasksPerNode;
    const auto nodes =
        request.minNodes == 0 && tasksPerNode > 0 ? dividedRoundingUp(request.tasks, tasksPerNode) : request.minNodes;
    const auto defaultTasks = std::max<std::int64_t>(1, nodes) * std::max<std::int64_t>(1, tasksPerNode);
    return {.computeNodes = static_cast<int>(nodes),
            .tasks = request.tasks > 0 ? request.tasks
                                       : static_cast<int>(std::min<std::int64_t>(defaultTasks, anyNodeCount)),
            .network = request.network};
}

/// Returns the request with the c-nodes that its step would get in a new job on a torus.
Result<JobRequest> withRoundedSize(JobRequest request, const ClusterState& state)
{
    const auto& torus = state.config->blueGene();
    const auto askedCount = computeNodesAskedByStep(request, torus);
    if (const auto size = subBlockSizeForStep(askedCount, torus)) {
        request.minNodes = *size;
        return request;
    }
    JobRequest sizeOnly;
    sizeOnly.minNodes = sizeOnly.maxNodes = static_cast<int>(std::min<std::int64_t>(askedCount, anyNodeCount));
    sizeOnly.geometry = request.geometry;
    request.minNodes =
        TRY(Hardware::of(state.config)->measure(sizeOnly, Bitset::filled(state.config->nodes.count()), {}))
            .computeNodes;
    return request;
}

} // namespace

std::string LaunchCommand::line() const
{
    std::string text;
    for (const auto& [name, value] : environment)
        text += fmt::format("{}={} ", name, quotedLine({value}));
    return text + quotedLine(command);
}

Result<StepPlan> planWithinJob(const Options& options, const Step& step, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto places = TRY(parsePlaces(step.nodeList, config));
    StepPlan plan{.options = &options, .step = step, .block = job.allocation.block};
    for (const int node : places.nodes)
        plan.nodeNames.push_back(config.nodes[node].name);

    const auto* block = state.findBlock(plan.block);
    if (block == nullptr || places == block->footprint.places())
        return plan;
    // A sub-block is a box within one midplane.
    const int midplane = places.nodes.next(0);
    const auto [low, high] = cornersOf(withinMidplane(midplane, places.allComputeNodes()));
    InnerCoordinate extent{};
    std::ranges::transform(high, low, extent.begin(), [](int last, int first) { return last - first + 1; });
    plan.corner = computeNodeLocation(config.blueGene().shape, midplane, computeNodeAt(low));
    plan.shape = fmt::format("{}", fmt::join(extent, "x"));
    return plan;
}

Result<std::optional<LaunchCommand>> launchCommandFor(Launcher launcher, const StepPlan& plan)
{
    if (launcher == Launcher::Native)
        return std::nullopt;
    if (plan.options->operands().empty())
        return fail("No command given to execute.");
    const auto extraArguments =
        TRY(withErrorContext("Invalid --launcher-opts", splitWords(plan.options->value("launcher-opts").value_or(""))));
    return TRY(launcher == Launcher::Poe ? poeCommand(plan, extraArguments) : runjobCommand(plan, extraArguments));
}

Result<> adaptToLauncher(const Invocation& invocation, const Options& options, const Job* job, JobRequest& request)
{
    if (invocation.state().config->execution.launcher != Launcher::Poe)
        return {};
    TRY(refuseOptionsUnknownToPoe(options));
    StepPlan plan{&options, requestedStep(request), {}, invocation.caller.workDirectory};
    if (plan.step.network.empty() && job != nullptr)
        plan.step.network = job->request->network;
    // Each protocol needs its own switch windows, so the request must name every protocol that poe will use.
    if (!plan.step.network.empty())
        request.network = TRY(networkWithProtocols(plan));
    return {};
}

Result<> printLaunchCommand(Invocation& invocation, const Options& options, const Job* job, const JobRequest& request)
{
    const auto& state = invocation.state();
    const auto& config = *state.config;
    StepPlan plan{&options, requestedStep(request)};
    if (job != nullptr && job->isRunning()) {
        const auto step =
            TRY(withErrorContext("Unable to create step for job " + job->label(), layOutStep(request, *job, state)));
        plan = TRY(planWithinJob(options, step, *job, state));
    } else if (config.torus) {
        plan.step = requestedStep(TRY(withRoundedSize(request, state)));
    }
    plan.folder = invocation.caller.workDirectory;
    const auto configuredLauncher = config.execution.launcher;
    const auto launch = TRY(launchCommandFor(
        configuredLauncher == Launcher::Native && config.torus ? Launcher::Runjob : configuredLauncher, plan));
    if (!launch)
        return fail("--launch-cmd needs LaunchType=launch/poe or launch/runjob; here srun starts the tasks itself");
    invocation.printLine(launch->line());
    for (const auto& [variable, text] : launch->files) {
        for (const auto line : splitLines(trimmed(text)))
            invocation.notes.push_back(fmt::format("in {}: {}", variable, line));
    }
    return {};
}

} // namespace toroid
