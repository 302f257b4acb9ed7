// SPDX-License-Identifier: GPL-3.0-only
#include "launch/step_request.h"

#include "cluster/gres_needs.h"
#include "slurmtext/resource_values.h"

#include <algorithm>

namespace toroid {

/// The options of an srun that has submitted its own job describe that job, and don't ask for a part of it.
bool StepRequest::hasWholeJob() const
{
    return job.request->kind == JobKind::Run && step.number == 0;
}

/// If this is false, the step has all of its job's CPUs on its nodes, as in Slurm.
bool StepRequest::takesOnlyCpusOfTasks() const
{
    const bool asksForBinding = !options.value("cpu-bind").value_or("no").starts_with("no");
    const bool asksForPart =
        !options.has("whole") && (options.has("exact") || options.has("exclusive") || options.has("cpus-per-task"));
    return !step.tasksPerNode.empty() && (asksForBinding || (asksForPart && !hasWholeJob()));
}

std::int64_t StepRequest::ownMemoryLimit() const
{
    const auto memoryMb =
        request.memoryPerCpuMb > 0 ? request.memoryPerCpuMb * step.cpus : request.memoryPerNodeMb * step.computeNodes;
    const bool isBelowJobsLimit = run.memoryMb == 0 || memoryMb < run.memoryMb;
    return memoryMb > 0 && isBelowJobsLimit && !hasWholeJob() ? memoryMb : 0;
}

std::int64_t StepRequest::tasksOn(std::size_t nodeIndex) const
{
    return nodeIndex < step.tasksPerNode.size() ? step.tasksPerNode[nodeIndex] : step.tasks;
}

/// GPU numbers count on from one configured node to the next, and within a node from one GPU type to the next.
std::vector<int> StepRequest::gpusOfType(const NodeSlots& node, const std::string& type) const
{
    if (type.empty())
        return node.gpus;
    std::vector<int> gpus;
    std::int64_t firstGpuOfType = 0;
    for (const auto& nodeConfig : config.nodes.list()) {
        for (const auto& gres : nodeConfig.gres.items) {
            if (gres.name == "gpu:" + type)
                std::ranges::copy_if(node.gpus, std::back_inserter(gpus), [&](int gpu) {
                    return gpu >= firstGpuOfType && gpu < firstGpuOfType + gres.amount;
                });
            firstGpuOfType += gresKind(gres.name) == "gpu" ? gres.amount : 0;
        }
    }
    return gpus;
}

Result<> StepRequest::addGpus(const GresRequest& gpus, const std::vector<NodeSlots>& jobNodes,
                              std::vector<StepNodeRequest>& nodes) const
{
    const auto tooFewGpusError = [&](std::string_view where) {
        return failBecause("Invalid generic resource (gres) specification", "job {} has too few GPUs{} on {}",
                           job.label(), gpus.type.empty() ? "" : " of type " + excerpt(gpus.type), where);
    };
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        auto choices = gpusOfType(jobNodes[index], gpus.type);
        const auto multiplier = gpus.per == GresRequest::Per::Task     ? tasksOn(index)
                                : gpus.per == GresRequest::Per::Socket ? std::max(1, request.socketsPerNode)
                                                                       : 1;
        const auto count = gpus.per == GresRequest::Per::Job ? 0 : gpus.count;
        if (count > std::ssize(choices) / multiplier)
            return tooFewGpusError(nodes[index].node);
        nodes[index].gpus.push_back({std::move(choices), static_cast<int>(count * multiplier)});
    }
    // A count for the whole step is spread over its nodes as evenly as the job's GPUs allow.
    for (auto gpusLeft = gpus.per == GresRequest::Per::Job ? gpus.count : 0; gpusLeft > 0;) {
        const auto gpusLeftBefore = gpusLeft;
        for (auto& node : nodes) {
            if (auto& nodeRequest = node.gpus.back();
                gpusLeft > 0 && nodeRequest.count < std::ssize(nodeRequest.choices)) {
                ++nodeRequest.count;
                --gpusLeft;
            }
        }
        if (gpusLeft == gpusLeftBefore)
            return tooFewGpusError(step.nodeList);
    }
    return {};
}

Result<> StepRequest::describeNeeds(const Words& nodeNames, StepSpec& spec) const
{
    const bool isExact = takesOnlyCpusOfTasks();
    const auto requestForAll = [](const std::vector<int>& numbers) {
        return SlotRequest{numbers, static_cast<int>(numbers.size())};
    };
    std::vector<NodeSlots> jobNodes;
    for (const auto& name : nodeNames) {
        const auto found = std::ranges::find(run.nodes, name, &NodeSlots::node);
        auto cpus = requestForAll(jobNodes.emplace_back(found != run.nodes.end() ? *found : NodeSlots{name}).cpus);
        if (isExact)
            cpus.count =
                static_cast<int>(std::min<std::int64_t>(cpus.count, tasksOn(spec.nodes.size()) * request.cpusPerTask));
        spec.nodes.push_back({name, std::move(cpus)});
    }

    auto gpuRequests = request.gres;
    // Counts of one type describe the same GPUs, so only the one of the narrowest scope is kept.
    const auto needs = gresNeedsOf(request);
    std::erase_if(gpuRequests, [&](const GresRequest& gres) {
        const auto& need = *std::ranges::find_if(
            needs, [&](const GresNeed& other) { return other.name == gres.name && other.type == gres.type; });
        return !need.isGpu() || (need.perTask > 0 && gres.per != GresRequest::Per::Task)
               || (need.perNode > 0 && gres.per != GresRequest::Per::Node && need.perTask == 0);
    });
    // Requests such as `gpu:a100:1` choose first, so that a plain `gpu:1` doesn't take the GPUs that they need.
    std::ranges::stable_partition(gpuRequests, [](const GresRequest& gpus) { return !gpus.type.empty(); });
    for (const auto& gpus : gpuRequests) {
        if (!hasWholeJob())
            TRY(addGpus(gpus, jobNodes, spec.nodes));
        spec.gpusPerTask += gpus.per == GresRequest::Per::Task ? static_cast<int>(gpus.count) : 0;
    }
    if (hasWholeJob() || (gpuRequests.empty() && !equalsIgnoringCase(options.value("gres").value_or(""), "none"))) {
        for (std::size_t index = 0; index < jobNodes.size(); ++index)
            spec.nodes[index].gpus = {requestForAll(jobNodes[index].gpus)};
    }

    // If a step gets more CPUs than it asked for, each of its tasks may use them all.
    const bool bindsEachTask = run.execution.confinement.bindsTasks
                               && !options.value("cpu-bind").value_or("").starts_with("no")
                               && (isExact || step.cpus >= job.size().cpus);
    spec.cpusPerTask = bindsEachTask ? request.cpusPerTask : 0;
    spec.memoryMb = ownMemoryLimit();
    return {};
}

} // namespace toroid
