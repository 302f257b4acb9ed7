// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_needs.h"

#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

constexpr auto anyAmount = std::numeric_limits<std::int64_t>::max();

bool getsBestSingleNode(const Demand& demand, const NodeFit& fit, const SelectConfig& select)
{
    const auto& request = *demand.request;
    const bool fitsOnAnyNodeWithRoom =
        (request.tasks <= std::max(1, request.tasksPerNode)
         || (request.maxNodes == 1 && request.tasksPerNode == 0 && request.gres.empty() && request.tasksPerGpu == 0))
        && fit.jobGresWanted() <= 1;
    const bool hasPlainOrder = !select.leastLoadedFirst && demand.use.oversubscription == 1 && demand.choices.empty()
                               && !request.reboot && (demand.topology == nullptr || !demand.topology->isStrict());
    const bool takesAnyGpuCount = demand.use.allCpus || std::ranges::any_of(fit.needs(), &GresNeed::perSocket);
    const bool prefersMoreGpus = takesAnyGpuCount && demand.order == NodeOrder::BestFit && asksForGpus(request);
    return !prefersMoreGpus && demand.use.gresBinding != GresBinding::Enforced && demand.minNodes == 1
           && request.maxNodes <= 1 && demand.maxNodes >= 1 && demand.required.count() <= 1 && fitsOnAnyNodeWithRoom
           && hasPlainOrder;
}

/// Enforced binding is left to placement, because under it a node can gain room when other jobs take some of its GPUs.
NodeSharingRules withoutBinding(NodeSharingRules use)
{
    use.gresBinding = GresBinding::Disabled;
    return use;
}

/// Returns the largest number from 0 to `limit` that passes a test which 0 passes.
std::int64_t largestThatPasses(std::int64_t limit, const auto& passes)
{
    std::int64_t largest = 0;
    while (largest < limit) {
        const auto middle = limit - (limit - largest) / 2;
        if (passes(middle))
            largest = middle;
        else
            limit = middle - 1;
    }
    return largest;
}

} // namespace

bool MaxUse::allowsGres(const std::int64_t* gresInUse) const
{
    return std::ranges::all_of(gres, [&](const Gres& need) {
        auto missing = need.count;
        for (const auto& source : need.sources)
            missing -= std::clamp<std::int64_t>(source.capacity - gresInUse[source.index], 0, missing);
        return missing == 0;
    });
}

NodeNeeds::NodeNeeds(const ClusterConfig& config, const NodeKinds& kinds, const Demand& demand)
    : m_kinds(kinds)
    , m_demand(demand)
    , m_use(withoutBinding(demand.use))
    , m_fit(*demand.request, m_use, config.select)
    , m_takesOneNode(getsBestSingleNode(demand, m_fit, config.select))
    , m_ofEveryNode(needsFor(1))
{
    if (const auto tasks = dividedRoundingUp(demand.request->tasks, std::max(1, demand.maxNodes)); tasks > 1)
        m_ofNodeWithMostTasks = needsFor(tasks);
}

NodeNeeds::ForTasks NodeNeeds::needsFor(std::int64_t tasks) const
{
    ForTasks needs{.minFree = {anyAmount, anyAmount, 0}};
    for (const auto& kind : m_kinds.list) {
        const auto& node = *kind.sample;
        const auto& maxUse =
            needs.maxUse.emplace_back(kind.nodes.intersects(m_demand.usable) ? maxUseOf(node, tasks) : MaxUse());
        if (maxUse.cpus < 0)
            continue;
        needs.minFree.cpus = std::min<std::int64_t>(needs.minFree.cpus, node.cpus - maxUse.cpus);
        needs.minFree.memoryMb =
            std::min(needs.minFree.memoryMb, node.memoryMb - std::min(maxUse.memoryMb, node.memoryMb));
    }
    for (const auto& need : m_fit.needs())
        needs.minFree.gpus += need.isGpu() ? std::min<std::int64_t>(NodeFit::minOnEachNode(need), anyNodeCount) : 0;
    return needs;
}

/// The limits on CPUs and memory are found by asking NodeFit, so that its rules needn't be repeated here.
MaxUse NodeNeeds::maxUseOf(const NodeConfig& node, std::int64_t tasks) const
{
    NodeShare used;
    const auto hasRoom = [&](std::int64_t cpus, std::int64_t memoryMb) {
        used.cpus = static_cast<int>(cpus);
        used.memoryMb = memoryMb;
        return m_fit.roomOn(node, used).tasks >= tasks;
    };
    if (!hasRoom(0, 0))
        return {};
    MaxUse maxUse{static_cast<int>(largestThatPasses(node.cpus, [&](std::int64_t cpus) { return hasRoom(cpus, 0); })),
                  hasRoom(0, node.memoryMb) ? anyAmount : largestThatPasses(node.memoryMb, [&](std::int64_t memoryMb) {
                      return hasRoom(0, memoryMb);
                  })};
    for (const auto& request : m_fit.needs()) {
        auto& need = maxUse.gres.emplace_back(MaxUse::Gres{.count = NodeFit::minOnEachNode(request)});
        for (std::size_t index = 0; index < node.gres.items.size(); ++index) {
            if (const auto& [name, capacity] = node.gres.items[index]; request.matches(name))
                need.sources.push_back({index, capacity});
        }
    }
    return maxUse;
}

NodeFit::Room NodeNeeds::roomBeside(const NodeShare& used) const
{
    return m_fit.roomOn(configOfKind(used.node), used);
}

std::optional<Allocation> NodeNeeds::placeBeside(const NodeShare& used) const
{
    if (roomBeside(used).tasks == 0)
        return std::nullopt;
    const auto& request = *m_demand.request;
    const auto& node = configOfKind(used.node);
    const int tasks = request.tasks > 0 ? request.tasks : std::max(1, request.tasksPerNode);
    auto share = m_fit.shareOn(node, used, {tasks, m_fit.jobGresWanted()});

    std::optional<Allocation> allocation(std::in_place);
    allocation->resources.nodes.insert(used.node);
    allocation->size.nodes = allocation->size.computeNodes = 1;
    allocation->resources.nodeCount = m_demand.use.takesWholeNodes() ? 1 : 0;
    addToSize(allocation->size, share, 1);
    if (!m_demand.use.takesWholeNodes())
        allocation->resources.shares.push_back(std::move(share));
    return allocation;
}

} // namespace toroid
