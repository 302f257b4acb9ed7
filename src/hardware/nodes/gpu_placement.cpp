// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/gpu_placement.h"

#include "base/count_ceiling.h"
#include "hardware/nodes/node_picker.h"

#include <algorithm>

namespace toroid {
namespace {

/// A planned start with one task on a node skips the first try, which could change only its choice of node.
bool keepsTasksWithGpusFirst(const Demand& demand, const NodeKinds& kinds)
{
    const auto& request = *demand.request;
    if (demand.use.gresBinding == GresBinding::Disabled || demand.use.allCpus)
        return false;
    return (hasTasksToSpread(request) && hasJobWideGres(request))
           || ((hasTasksToSpread(request) || demand.startsNow) && demand.usable.intersects(kinds.nodesWithBoundGpus));
}

/// Gives each node one of each type, and fills the nodes in order with the rest. Returns false if some are left over.
bool dealOutGpuTypes(Allocation& allocation, const Demand& demand, const Resources& busy, const ClusterConfig& config)
{
    const auto& request = *demand.request;
    const NodeFit fit(request, demand.use, config.select);
    const auto& needs = fit.needs();
    const int nodeCount = allocation.size.nodes;
    NodeFit::GresAmounts left;
    for (const auto& need : needs)
        left.push_back(std::max<std::int64_t>(0, need.perJob - nodeCount));
    std::int64_t tasksLeft = std::max(0, request.tasks - nodeCount);
    JobSize size{nodeCount, nodeCount};
    std::vector<NodeShare> shares;
    for (const int number : allocation.resources.nodes) {
        const auto& node = config.nodes[number];
        const auto used = busy.shareOf(number) != nullptr ? *busy.shareOf(number) : NodeShare{number};
        const auto room = fit.roomOn(node, used);
        const auto extraTasks = std::clamp<std::int64_t>(room.tasks - 1, 0, tasksLeft);
        const auto tasks = request.tasks > 0 ? 1 + extraTasks : std::max(1, request.tasksPerNode);
        tasksLeft -= extraTasks;
        auto spareGpus = room.jobGres - std::ranges::count_if(needs, &GresNeed::perJob);
        auto amounts = fit.freeGres(node, used);
        for (std::size_t index = 0; index < needs.size(); ++index) {
            const auto& need = needs[index];
            const auto extra = std::max<std::int64_t>(0, std::min({left[index], amounts[index] - 1, spareGpus}));
            amounts[index] = need.perJob > 0 ? 1 + extra : need.perNode + need.perTask * tasks;
            left[index] -= extra;
            spareGpus -= extra;
        }
        addToSize(size, shares.emplace_back(fit.shareWith(node, used, tasks, amounts)), 1);
    }
    allocation.size = std::move(size);
    if (!demand.use.takesWholeNodes())
        allocation.resources.shares = std::move(shares);
    return std::ranges::none_of(left, std::identity());
}

/// The nodes are picked by the sum over all types of GPU, so one type may fall short. More nodes are then tried.
std::optional<Allocation> placeWithEveryGpuType(Demand demand, const Resources& busy, const ClusterConfig& config,
                                                PlaceOnNodes place)
{
    if (std::ranges::count(demand.request->gres, GresRequest::Per::Job, &GresRequest::per) <= 1)
        return place(demand);
    while (demand.minNodes <= demand.maxNodes) {
        auto allocation = place(demand);
        if (!allocation || dealOutGpuTypes(*allocation, demand, busy, config))
            return allocation;
        demand.minNodes = allocation->size.nodes + 1;
    }
    return std::nullopt;
}

} // namespace

bool needsGpuPlacement(const Demand& demand, const NodeKinds& kinds)
{
    return keepsTasksWithGpusFirst(demand, kinds) || (demand.request->maxNodes != 1 && hasJobWideGres(*demand.request));
}

std::optional<Allocation> placeGpuJob(Demand demand, const Resources& busy, const ClusterConfig& config,
                                      const NodeKinds& kinds, PlaceOnNodes place)
{
    const bool hasTwoTries = keepsTasksWithGpusFirst(demand, kinds);
    std::optional<JobRequest> withoutRange;
    if (const auto& request = *demand.request; hasJobWideGres(request)) {
        if (request.tasks > 0 && !demand.use.checksOnlyGresTotals)
            demand.maxNodes = std::min(demand.maxNodes, std::max(request.tasks, demand.minNodes));
        // A range of sizes is only a limit here: the job gets no more nodes than its GPUs need.
        if (request.maxNodes > demand.minNodes) {
            withoutRange = request;
            withoutRange->maxNodes = 0;
            demand.request = &*withoutRange;
        }
    }
    if (hasTwoTries) {
        auto firstTry = demand;
        firstTry.use.keepsTasksWithGpus = true;
        if (auto allocation = placeWithEveryGpuType(std::move(firstTry), busy, config, place))
            return allocation;
    }
    return placeWithEveryGpuType(std::move(demand), busy, config, place);
}

std::string brokenGpuRule(Demand demand, const Resources& busy, const Hardware& hardware)
{
    const auto& request = *demand.request;
    if (request.gres.empty() && request.tasksPerGpu == 0)
        return {};
    if (demand.use.gresBinding == GresBinding::Enforced) {
        auto unbound = demand;
        unbound.use.gresBinding = GresBinding::Disabled;
        if (hardware.place(unbound, busy))
            return "binding is enforced, and the sockets of the GPUs have too few CPUs for it";
    }
    demand.use.checksOnlyGresTotals = true;
    if (!hardware.place(demand, busy))
        return {};
    if (const auto shared = std::ranges::find_if(request.gres, isSharedGres, &GresRequest::name);
        shared != request.gres.end())
        return fmt::format("its {} count on a node must come from one GPU, and no GPU has enough", shared->name);
    return "its GPUs need more nodes than it has tasks";
}

void addGresToSize(JobSize& size, const JobRequest& request, const NodeSharingRules& use, const SelectConfig& select)
{
    const auto tasks = request.tasks > 0 ? request.tasks : std::int64_t{size.nodes} * std::max(1, request.tasksPerNode);
    const NodeFit fit(request, use, select);
    std::int64_t gpus = 0;
    size.gres = {};
    for (const auto& need : fit.needs()) {
        const auto perNode = need.perNode + cappedProduct(need.perSocket, std::max(1, request.socketsPerNode));
        const auto total =
            std::max({need.perJob, cappedProduct(perNode, size.nodes), cappedProduct(need.perTask, tasks)});
        size.gres.add(need.fullName(), total);
        gpus += need.isGpu() ? std::min<std::int64_t>(total, anyNodeCount) : 0;
    }
    size.cpus = std::max(size.cpus, cappedProduct(gpus, request.cpusPerGpu));
    if (request.memoryPerGpuMb > 0)
        size.memoryMb = cappedProduct(gpus, request.memoryPerGpuMb);
    else if (use.memory.perCpu && !use.allMemory)
        size.memoryMb = cappedProduct(size.cpus, use.memory.megabytes);
}

} // namespace toroid
