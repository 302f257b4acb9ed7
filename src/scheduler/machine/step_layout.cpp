// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/step_manager.h"

#include "hardware/torus/step_size.h"
#include "hardware/torus/sub_blocks.h"
#include "slurmtext/units.h"

#include <numeric>

namespace toroid {
namespace {

int cpusOn(int node, const Job& job, const ClusterConfig& config)
{
    const auto* share = job.allocation.resources.shareOf(node);
    return share != nullptr ? share->cpus + share->oversubscribedCpus : config.nodes[node].effectiveCpus();
}

int taskCountOn(std::int64_t computeNodes, const JobRequest& request)
{
    const auto defaultCount = std::min<std::int64_t>(computeNodes * std::max(1, request.tasksPerNode), anyNodeCount);
    return request.tasks > 0 ? request.tasks : static_cast<int>(defaultCount);
}

/// Assigns tasks to the nodes round-robin, up to each node's `capacity`. Returns how many are left over.
int assignRoundRobin(int tasks, const std::vector<int>& capacity, std::vector<int>& assigned)
{
    while (tasks > 0) {
        const int nodesWithRoom =
            std::transform_reduce(assigned.begin(), assigned.end(), capacity.begin(), 0, std::plus(), std::less());
        if (nodesWithRoom == 0)
            break;
        const int tasksPerRound = std::max(1, tasks / nodesWithRoom);
        for (std::size_t nodeIndex = 0; nodeIndex < assigned.size(); ++nodeIndex) {
            const int addedTasks = std::min({tasksPerRound, capacity[nodeIndex] - assigned[nodeIndex], tasks});
            assigned[nodeIndex] += addedTasks;
            tasks -= addedTasks;
        }
    }
    return tasks;
}

/// Fills one node after another, up to each node's `capacity`. Returns how many tasks are left over.
int assignInOrder(int tasks, const std::vector<int>& capacity, std::vector<int>& assigned)
{
    for (std::size_t nodeIndex = 0; nodeIndex < assigned.size() && tasks > 0; ++nodeIndex) {
        const int addedTasks = std::min(capacity[nodeIndex] - assigned[nodeIndex], tasks);
        assigned[nodeIndex] += addedTasks;
        tasks -= addedTasks;
    }
    return tasks;
}

/// Spreads tasks as in Slurm's block distribution: as evenly as the job's CPUs on each node allow, or packed.
Result<std::vector<int>> distributeTasks(const JobRequest& request, const Bitset& nodes, const Job& job,
                                         const ClusterConfig& config)
{
    const int tasks = taskCountOn(nodes.count(), request);
    const int maxPerNode = request.tasksPerNode > 0 ? request.tasksPerNode : tasks;
    if (std::int64_t{maxPerNode} * nodes.count() < tasks)
        return failBecause("Requested node configuration is not available", "{} tasks at {} a node need more than {}",
                           tasks, maxPerNode, config.nodes.format(nodes));
    std::vector<int> taskCapacity;
    std::int64_t cpus = 0;
    for (const int node : nodes) {
        cpus += cpusOn(node, job, config);
        taskCapacity.push_back(std::min(maxPerNode, cpusOn(node, job, config) / std::max(1, request.cpusPerTask)));
    }
    std::vector assigned(taskCapacity.size(), 1);
    const bool allHaveRoom = std::ranges::count(taskCapacity, 0) == 0;
    int tasksLeft = tasks - nodes.count();
    if (allHaveRoom && request.packsTasks.value_or(config.select.packsTasks))
        tasksLeft = assignInOrder(tasksLeft, taskCapacity, assigned);
    else if (allHaveRoom)
        tasksLeft = assignRoundRobin(tasksLeft, taskCapacity, assigned);
    if (!allHaveRoom || (tasksLeft > 0 && !request.overcommit))
        return failBecause("More processors requested than permitted", "job {} has {} CPUs on {}", job.label(), cpus,
                           config.nodes.format(nodes));
    assignRoundRobin(tasksLeft, std::vector(taskCapacity.size(), maxPerNode), assigned);
    return assigned;
}

/// Returns the nodes of the step's `--nodelist`. Fails if the job lacks one of them, or has fewer nodes than the step's
/// `-N`.
Result<Bitset> namedNodes(const JobRequest& request, const Job& job, const ClusterConfig& config)
{
    const auto& jobNodes = job.allocation.resources.nodes;
    auto requestedNodes =
        TRY(withErrorContext("Invalid node name specified", config.nodes.parse(request.requiredNodes)));
    if (!jobNodes.containsAll(requestedNodes)
        || dividedRoundingUp(request.minNodes, config.computeNodesPerNode()) > jobNodes.count())
        return failBecause("Requested node configuration is not available", "job {} has only {}", job.label(),
                           config.nodes.format(jobNodes));
    return requestedNodes;
}

/// Chooses the nodes that the step names, and adds the job's lowest-numbered nodes. If the tasks don't fit there, it
/// adds those on which the job has most CPUs instead.
Result<Bitset> nodesForStep(const JobRequest& request, const Job& job, const ClusterConfig& config)
{
    const auto& jobNodes = job.allocation.resources.nodes;
    const auto requestedNodes = TRY(namedNodes(request, job, config));
    const int requestedCount = request.minNodes > 0     ? std::max(request.minNodes, request.maxNodes)
                               : requestedNodes.empty() ? jobNodes.count()
                                                        : 0;
    // The step gets no more nodes than it has tasks.
    const int count = std::min({std::max(requestedCount, requestedNodes.count()), jobNodes.count(),
                                request.tasks > 0 ? request.tasks : anyNodeCount});
    if (count <= requestedNodes.count())
        return requestedNodes.lowest(count);

    const auto otherNodes = jobNodes - requestedNodes;
    if (auto lowestNodes = requestedNodes | otherNodes.lowest(count - requestedNodes.count());
        distributeTasks(request, lowestNodes, job, config))
        return lowestNodes;
    std::vector bySize(otherNodes.begin(), otherNodes.end());
    std::ranges::stable_sort(bySize, std::greater(), [&](int node) { return cpusOn(node, job, config); });
    auto nodes = requestedNodes;
    for (const int node : std::span(bySize).first(count - requestedNodes.count()))
        nodes.insert(node);
    return nodes;
}

/// A step of up to a midplane gets a sub-block that no other step has. A larger one is given all of the job's c-nodes.
Result<Places> subBlockForStep(const JobRequest& request, const Job& job, const ClusterConfig& config)
{
    const auto& torus = config.blueGene();
    auto jobPlaces = job.allocation.resources.places();
    const auto requestedCount = computeNodesAskedByStep(request, torus);
    if (requestedCount > job.size().computeNodes)
        return failBecause("Requested node configuration is not available", "job {} has only {} c-nodes", job.label(),
                           job.size().computeNodes);

    auto freeComputeNodes = jobPlaces.allComputeNodes();
    for (const auto& step : job.steps) {
        if (!step.ended)
            freeComputeNodes -= step.subBlock.empty() ? jobPlaces.allComputeNodes() : step.subBlock;
    }
    if (const auto size = subBlockSizeForStep(requestedCount, torus)) {
        for (const int midplane :
             request.requiredNodes.empty() ? jobPlaces.nodes : TRY(namedNodes(request, job, config))) {
            if (const auto box = findSubBlock(*size, withinMidplane(midplane, freeComputeNodes)))
                return Places::ofComputeNodes(toMachineNumbers(midplane, *box));
        }
    } else if (freeComputeNodes == jobPlaces.allComputeNodes()) {
        return jobPlaces;
    }
    return failBecause("Requested nodes are busy", "the other steps of job {} leave no room for this one", job.label());
}

int nextStepNumber(const Job& job, const ClusterConfig& config)
{
    if (!job.steps.empty())
        return job.steps.back().number + 1;
    // An emulated job that srun created has a step 0 which `steps` doesn't list.
    const bool hasImpliedStep =
        job.request->kind == JobKind::Run && !config.execution.isReal && !getsOwnStep(job, config);
    return hasImpliedStep ? 1 : 0;
}

Result<Step> makeStep(const Places& places, const JobRequest& request, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    Step step{
        .number = nextStepNumber(job, config),
        .name = request.name,
        .started = state.now,
        .nodeList = formatPlaces(places, config),
        .computeNodes = places.size(config),
        .subBlock = config.torus && places != job.allocation.resources.places() ? places.allComputeNodes() : Bitset(),
        .sortsMemory = request.sortsMemory.value_or(job.request->sortsMemory.value_or(config.sortsMemory)),
        .network = request.network.empty() ? job.request->network : request.network,
    };
    step.tasks = taskCountOn(step.computeNodes, request);
    step.cpus = std::int64_t{request.overcommit ? step.computeNodes : step.tasks} * request.cpusPerTask;
    std::int64_t cpus = 0;
    for (const int node : places.nodes)
        cpus += cpusOn(node, job, config);
    if (step.cpus > cpus)
        return failBecause("More processors requested than permitted", "job {} has {} CPUs on {}", job.label(), cpus,
                           step.nodeList);
    if (config.traits().allocatesWithinNodes)
        step.tasksPerNode = TRY(distributeTasks(request, places.nodes, job, config));
    return step;
}

} // namespace

Result<Step> layOutStep(const JobRequest& request, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const bool givesNoSize = request.tasks == 0 && request.minNodes == 0 && request.requiredNodes.empty();
    if (config.execution.isReal && givesNoSize)
        return layOutWholeStep(request, job, state);
    if (config.torus)
        return makeStep(TRY(subBlockForStep(request, job, config)), request, job, state);
    auto nodes = TRY(nodesForStep(request, job, config));
    return makeStep({std::move(nodes)}, request, job, state);
}

Result<Step> layOutWholeStep(const JobRequest& request, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    auto wholeJobRequest = request;
    wholeJobRequest.tasks = job.request->tasks;
    wholeJobRequest.tasksPerNode = request.tasksPerNode > 0 ? request.tasksPerNode : job.request->tasksPerNode;
    wholeJobRequest.overcommit = request.overcommit || job.request->overcommit;
    // An empty request gets all of the job's c-nodes.
    if (config.torus)
        return makeStep(TRY(subBlockForStep({}, job, config)), wholeJobRequest, job, state);

    const auto nodes =
        job.allocation.resources.nodes.lowest(wholeJobRequest.tasks > 0 ? wholeJobRequest.tasks : job.size().nodes);
    auto step = TRY(makeStep({nodes}, wholeJobRequest, job, state));
    // The tasks are distributed as the job's own were, even if the step's tasks need fewer CPUs.
    wholeJobRequest.cpusPerTask = std::max(wholeJobRequest.cpusPerTask, job.request->cpusPerTask);
    step.tasksPerNode = distributeTasks(wholeJobRequest, nodes, job, config).value_or(step.tasksPerNode);
    return step;
}

} // namespace toroid
