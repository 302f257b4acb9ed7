// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/whole_nodes.h"

#include "base/units.h"

#include <map>

namespace toroid {
namespace {

/// How many of the job's tasks one such node takes; 0 if it won't do at all.
std::int64_t taskRoom(const JobRequest& request, const NodeConfig& node)
{
    std::int64_t cpus = node.cpus;
    if (request.memoryPerCpuMb > 0)
        cpus = std::min(cpus, node.memoryMb / request.memoryPerCpuMb);
    if (cpus < request.cpusPerTask || request.memoryPerNodeMb > node.memoryMb)
        return 0;
    const std::int64_t room = request.overcommit ? anyNodeCount : cpus / request.cpusPerTask;
    if (request.tasksPerNode == 0)
        return room;
    return room >= request.tasksPerNode ? request.tasksPerNode : 0;
}

} // namespace

WholeNodes::WholeNodes(std::shared_ptr<const ClusterConfig> config)
    : m_config(std::move(config))
{
    std::map<std::tuple<int, int, std::int64_t>, Kind> kinds;
    for (int index = 0; index < m_config->nodes.count(); ++index) {
        const auto& node = m_config->nodes[index];
        auto& kind = kinds[{node.weight, node.cpus, node.memoryMb}];
        kind.sample = &node;
        kind.nodes.insert(index);
    }
    for (auto& [key, kind] : kinds)
        m_byWeight.push_back(std::move(kind));
}

Result<JobSize> WholeNodes::measure(const JobRequest& request, const Bitset& nodes, const Bitset& required) const
{
    const bool namesConnections = request.connections != Connections{};
    if (request.geometry || namesConnections)
        return fail("--geometry and --conn-type need a torus, and this machine has none");

    std::int64_t bestRoom = 0;
    for (const auto& kind : m_byWeight) {
        if (kind.nodes.intersects(nodes))
            bestRoom = std::max(bestRoom, taskRoom(request, *kind.sample));
    }
    const auto forTasks = bestRoom > 0 ? static_cast<int>(dividedRoundingUp(request.tasks, bestRoom)) : 1;
    const int count = std::max({1, request.minNodes, required.count(), request.maxNodes > 0 ? 1 : forTasks});
    const auto tasks = request.tasks > 0 ? request.tasks : std::int64_t{count} * std::max(1, request.tasksPerNode);
    const auto cpus = std::min<std::int64_t>(std::max<std::int64_t>(tasks, count), anyNodeCount) * request.cpusPerTask;
    return JobSize{count, count, cpus};
}

std::optional<Allocation> WholeNodes::place(const Demand& demand, const Resources& busy) const
{
    const auto free = demand.usable - busy.nodes;
    if (!free.containsAll(demand.required))
        return std::nullopt;
    auto allocation = fill(m_byWeight, demand, free);
    if (allocation || nodesAreInterchangeable() || demand.request->tasks == 0)
        return allocation;

    // Light nodes may be too small, in CPUs or in memory, to hold the tasks within the job's node limit.
    auto roomiestFirst = m_byWeight;
    std::ranges::stable_sort(roomiestFirst, std::greater(),
                             [&](const Kind& kind) { return taskRoom(*demand.request, *kind.sample); });
    return fill(roomiestFirst, demand, free);
}

std::optional<Allocation> WholeNodes::fill(const std::vector<Kind>& kinds, const Demand& demand, const Bitset& free)
{
    const auto& request = *demand.request;
    Allocation allocation;
    auto& size = allocation.size;
    std::int64_t tasksLeft = request.tasks;
    const auto take = [&](const Kind& kind, const Bitset& nodes) {
        const int count = nodes.count();
        allocation.resources.nodes |= nodes;
        size.nodes += count;
        size.cpus += std::int64_t{count} * kind.sample->cpus;
        tasksLeft -= count * taskRoom(request, *kind.sample);
    };

    for (const auto& kind : kinds) {
        if (!kind.nodes.intersects(demand.required))
            continue;
        if (taskRoom(request, *kind.sample) == 0)
            return std::nullopt;
        take(kind, kind.nodes & demand.required);
    }

    // A range such as -N 2-8 gets as many as are free.
    const int wanted = std::clamp(request.maxNodes, demand.minNodes, std::max(demand.minNodes, demand.maxNodes));
    for (const auto& kind : kinds) {
        const auto room = taskRoom(request, *kind.sample);
        if (room == 0)
            continue;
        const auto missing = std::max<std::int64_t>(wanted - size.nodes, dividedRoundingUp(tasksLeft, room));
        if (missing > 0)
            take(kind, ((free & kind.nodes) - demand.required).lowest(static_cast<int>(missing)));
    }

    if (tasksLeft > 0 || size.nodes < demand.minNodes || size.nodes > demand.maxNodes)
        return std::nullopt;
    size.computeNodes = allocation.resources.nodeCount = size.nodes;
    return allocation;
}

std::string WholeNodes::explainMisfit(const Demand& demand) const
{
    int suitable = 0;
    int mostCpus = 0;
    std::int64_t mostMemoryMb = 0;
    for (const auto& kind : m_byWeight) {
        const int count = (kind.nodes & demand.usable).count();
        if (count == 0)
            continue;
        suitable += taskRoom(*demand.request, *kind.sample) > 0 ? count : 0;
        mostCpus = std::max(mostCpus, kind.sample->cpus);
        mostMemoryMb = std::max(mostMemoryMb, kind.sample->memoryMb);
    }
    if (suitable >= demand.minNodes)
        return "the nodes that the job may use can't hold its tasks; ask for more nodes or fewer tasks";
    return fmt::format("the job needs {} node(s) and {} would do; the largest have {} CPUs and {} MB", demand.minNodes,
                       suitable, mostCpus, mostMemoryMb);
}

} // namespace toroid
