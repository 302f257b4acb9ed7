// SPDX-License-Identifier: GPL-3.0-only
#include "launch/slots.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

namespace toroid {
namespace {

constexpr std::array visibleGpuVariables{"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"};

/// Returns `count` of a node's CPU or GPU numbers for the task with this SLURM_LOCALID. Tasks share numbers if the node
/// has too few. A count of 0 means all.
std::vector<int> slotsOfTask(const std::vector<int>& numbers, std::size_t localId, std::size_t count)
{
    if (count == 0 || count >= numbers.size())
        return numbers;
    std::vector<int> ownNumbers;
    ownNumbers.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        ownNumbers.push_back(numbers[(localId * count + index) % numbers.size()]);
    std::ranges::sort(ownNumbers);
    return ownNumbers;
}

} // namespace

void SlotUse::add(std::span<const NodeSlots> nodes)
{
    for (const auto& node : nodes) {
        std::ranges::for_each(node.cpus, [&](int cpu) { ++cpus[cpu]; });
        std::ranges::for_each(node.gpus, [&](int gpu) { ++gpus[gpu]; });
    }
}

std::vector<int> pickLeastUsed(const SlotRequest& request, const std::map<int, int>& usesByNumber)
{
    auto numbers = request.choices;
    std::ranges::sort(numbers, {}, [&](int number) {
        const auto uses = usesByNumber.find(number);
        return std::pair(uses != usesByNumber.end() ? uses->second : 0, number);
    });
    numbers.resize(std::min<std::size_t>(numbers.size(), request.count));
    std::ranges::sort(numbers);
    return numbers;
}

NodeSlots mergedSlots(std::span<const NodeSlots> nodes)
{
    std::set<int> cpus;
    std::set<int> gpus;
    for (const auto& node : nodes) {
        cpus.insert(node.cpus.begin(), node.cpus.end());
        gpus.insert(node.gpus.begin(), node.gpus.end());
    }
    return {.cpus = {cpus.begin(), cpus.end()}, .gpus = {gpus.begin(), gpus.end()}};
}

std::vector<NodeSlots> chooseStepSlots(const StepSpec& step, const RunSpec& run, const SlotUse& useByOtherSteps)
{
    if (step.nodes.empty())
        return run.nodes;
    std::vector<NodeSlots> nodes;
    for (const auto& request : step.nodes) {
        std::set<int> gpus;
        for (auto gpuRequest : request.gpus) {
            std::erase_if(gpuRequest.choices, [&](int gpu) { return gpus.contains(gpu); });
            std::ranges::copy(pickLeastUsed(gpuRequest, useByOtherSteps.gpus), std::inserter(gpus, gpus.end()));
        }
        nodes.push_back({request.node, pickLeastUsed(request.cpus, useByOtherSteps.cpus), {gpus.begin(), gpus.end()}});
    }
    return nodes;
}

std::vector<NodeSlots> chooseTaskSlots(const StepSpec& step, const std::vector<NodeSlots>& stepNodes)
{
    std::vector<NodeSlots> tasks;
    std::map<std::string, std::size_t> tasksByNode;
    for (const auto& task : step.tasks) {
        const auto node = std::ranges::find(stepNodes, task.node, &NodeSlots::node);
        const auto localId = tasksByNode[task.node]++;
        if (node == stepNodes.end())
            tasks.push_back(mergedSlots(stepNodes));
        else
            tasks.push_back({node->node, slotsOfTask(node->cpus, localId, step.cpusPerTask),
                             slotsOfTask(node->gpus, localId, step.gpusPerTask)});
    }
    return tasks;
}

void setSlotVariables(Environment& environment, const RunSpec& run, const NodeSlots& stepNode,
                      const std::vector<int>& ownGpus)
{
    environment["SLURM_CPUS_ON_NODE"] = std::to_string(stepNode.cpus.size());
    environment.erase("SLURM_GPUS_ON_NODE");
    environment.erase("SLURM_STEP_GPUS");
    if (!stepNode.gpus.empty()) {
        environment["SLURM_GPUS_ON_NODE"] = std::to_string(stepNode.gpus.size());
        environment["SLURM_STEP_GPUS"] = fmt::format("{}", fmt::join(stepNode.gpus, ","));
    }
    // On a cluster without GPUs, jobVariables lacks CUDA_VISIBLE_DEVICES, and a value that the user set is kept.
    for (const auto* name : visibleGpuVariables) {
        if (run.jobVariables.contains(name))
            environment[name] = fmt::format("{}", fmt::join(ownGpus, ","));
    }
}

void renumberVisibleGpus(Environment& environment, const std::vector<int>& openableGpus)
{
    for (const auto* name : visibleGpuVariables) {
        const auto variable = environment.find(name);
        if (variable == environment.end() || openableGpus.empty())
            continue;
        auto items = listItems(variable->second);
        for (auto& item : items) {
            if (const auto gpu = std::ranges::find(openableGpus, parseCount(item).value_or(-1));
                gpu != openableGpus.end())
                item = std::to_string(gpu - openableGpus.begin());
        }
        variable->second = joined(items, ",");
    }
}

} // namespace toroid
