// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_fit.h"

#include "base/count_ceiling.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

std::int64_t fewestTasksOnEachNode(const JobRequest& request)
{
    if (request.tasksPerNode > 0)
        return request.tasksPerNode;
    const bool hasFixedNodeCount = request.minNodes > 0 && request.minNodes == request.maxNodes;
    if (request.tasksPerGpu > 0)
        return std::max(request.tasksPerGpu, hasFixedNodeCount ? request.tasks / request.minNodes : 0);
    return request.maxNodes == 1 ? std::max(1, request.tasks) : 1;
}

bool devicesFitBeside(const NodeShare& share, const NodeShare& used, const NodeConfig& node)
{
    for (std::size_t device = 0; device < std::min({node.gpuDevices.size(), share.parts.size(), used.parts.size()});
         ++device) {
        const int wanted = share.parts[device];
        if (wanted > 0 && used.parts[device] > 0 && wanted + used.parts[device] > node.gpuDevices[device].shares)
            return false;
    }
    return true;
}

} // namespace

bool fitsBeside(const NodeShare& share, const NodeShare& used, const NodeConfig& node, const SelectConfig& select)
{
    const auto gresFits = [&](const Count& gres) { return gres.amount + used.gres[gres.name] <= node.gres[gres.name]; };
    return share.cpus + share.oversubscribedCpus + used.cpus + used.oversubscribedCpus <= node.effectiveCpus()
           && (!select.tracksMemory || share.memoryMb + used.memoryMb <= node.effectiveMemoryMb())
           && std::ranges::all_of(share.gres.items, gresFits) && devicesFitBeside(share, used, node);
}

NodeFit::NodeFit(const JobRequest& request, const NodeSharingRules& use, const SelectConfig& select)
    : m_request(request)
    , m_use(use)
    , m_select(select)
    , m_fewestTasks(fewestTasksOnEachNode(request))
{
    if (!request.gres.empty() || request.tasksPerGpu > 0)
        readGresNeeds();
}

int NodeFit::cpuUnit(const NodeConfig& node) const
{
    if (m_use.allCpus || m_select.unit == SelectConfig::Unit::Cpu)
        return 1;
    return m_select.unit == SelectConfig::Unit::Core ? node.cpusPerCore()
                                                     : std::max(1, node.cpus / std::max(1, node.sockets));
}

int NodeFit::usedThreads(const NodeConfig& node) const
{
    return m_request.threadsPerCore > 0 ? std::min(node.cpusPerCore(), m_request.threadsPerCore) : node.cpusPerCore();
}

/// The threads that --threads-per-core leaves idle are allocated too.
std::int64_t NodeFit::withIdleThreads(const NodeConfig& node, std::int64_t cpus) const
{
    return m_request.threadsPerCore > 0 ? dividedRoundingUp(cpus * node.cpusPerCore(), usedThreads(node)) : cpus;
}

std::int64_t NodeFit::cpusPerTask(const NodeConfig& node) const
{
    const auto cpus = withIdleThreads(node, m_use.cpusPerTask);
    return m_use.tasksPerCore == 1 ? dividedRoundingUp(cpus, node.cpusPerCore()) * node.cpusPerCore() : cpus;
}

std::int64_t NodeFit::cpusForGpus(const NodeConfig& node, std::int64_t gpus) const
{
    return withIdleThreads(node, std::min<std::int64_t>(cappedProduct(gpus, m_use.cpusPerGpu), anyNodeCount));
}

std::int64_t NodeFit::cpusFor(const NodeConfig& node, std::int64_t tasks, std::int64_t gpus) const
{
    tasks = m_request.overcommit ? 1 : tasks;
    auto cpus = std::max(tasks * cpusPerTask(node), withIdleThreads(node, m_use.minCpus));
    if (m_use.tasksPerCore > 1)
        cpus = std::max(cpus, dividedRoundingUp(tasks, m_use.tasksPerCore) * node.cpusPerCore());
    if (m_use.cpusPerGpu > 0)
        cpus = std::max(cpus, cpusForGpus(node, gpus));
    const int unit = cpuUnit(node);
    return dividedRoundingUp(cpus, unit) * unit;
}

std::int64_t NodeFit::tasksOn(const NodeConfig& node, std::int64_t cpus) const
{
    const auto cpusForOne = cpusPerTask(node);
    if (cpus < std::max(cpusForOne, withIdleThreads(node, m_use.minCpus)))
        return 0;
    if (m_request.overcommit)
        return anyNodeCount;
    auto tasks = cpus / cpusForOne;
    if (m_use.tasksPerCore > 1)
        tasks = std::min(tasks, cpus / node.cpusPerCore() * m_use.tasksPerCore);
    if (m_request.tasksPerSocket > 0)
        tasks = std::min(tasks, std::int64_t{m_request.tasksPerSocket} * node.sockets);
    return tasks;
}

std::int64_t NodeFit::tasksOnFewestCpus(const NodeConfig& node) const
{
    return tasksOn(node, cpusFor(node, 1, m_gpusPerNode + m_gpusPerTask + m_jobGresKinds));
}

/// A job's --core-spec replaces the node's specialised cores, but its --thread-spec can only add to them.
int NodeFit::usableCpus(const NodeConfig& node) const
{
    if (!m_select.jobsMaySpecialise)
        return node.effectiveCpus();
    if (const auto cores = m_request.specialisedCores)
        return node.cpus
               - static_cast<int>(std::min<std::int64_t>(std::int64_t{*cores} * node.cpusPerCore(), node.cpus));
    return std::clamp(node.cpus - m_request.specialisedThreads.value_or(0), 0, node.effectiveCpus());
}

NodeFit::Free NodeFit::freeOn(const NodeConfig& node, const NodeShare& used) const
{
    const std::int64_t unallocatedCpus = node.effectiveCpus() - used.cpus;
    Free free{std::min(unallocatedCpus, m_use.oversubscription * unallocatedCpus - used.oversubscribedCpus),
              node.effectiveMemoryMb() - (m_select.tracksMemory ? used.memoryMb : 0)};
    if (m_use.allCpus)
        free.cpus = free.cpus < node.effectiveCpus() ? 0 : usableCpus(node);
    const auto& rule = m_use.memory;
    if (rule.perCpu && rule.megabytes > 0) {
        const auto cpusWithMemory = std::min<std::int64_t>(free.memoryMb / rule.megabytes, node.cpus);
        // An exclusive job needs the memory of all the CPUs that it gets.
        if (m_request.exclusive && m_use.allCpus && m_select.tracksMemory
            && withIdleThreads(node, cpusWithMemory) < free.cpus)
            return {};
        free.cpus =
            std::min(free.cpus, m_request.threadsPerCore > 0 ? cpusWithMemory * node.cpusPerCore() / usedThreads(node)
                                                             : cpusWithMemory);
    } else if (free.memoryMb < (m_use.allMemory ? node.effectiveMemoryMb() : rule.megabytes)) {
        return {};
    }
    free.cpus = std::max<std::int64_t>(0, free.cpus - free.cpus % cpuUnit(node));
    return free;
}

/// Memory for each CPU counts a whole node's idle CPUs too, but not idle threads.
std::int64_t NodeFit::memoryFor(const NodeConfig& node, std::int64_t cpus, std::int64_t gpus) const
{
    if (m_use.allMemory)
        return node.effectiveMemoryMb();
    if (m_use.memoryPerGpuMb > 0)
        return std::min(cappedProduct(m_use.memoryPerGpuMb, gpus), node.effectiveMemoryMb());
    if (!m_use.memory.perCpu)
        return m_use.memory.megabytes;
    if (m_request.threadsPerCore > 0)
        cpus = dividedRoundingUp(cpus * usedThreads(node), node.cpusPerCore());
    return std::min(m_use.memory.megabytes * cpus, node.effectiveMemoryMb());
}

NodeFit::Room NodeFit::roomOn(const NodeConfig& node, const NodeShare& used) const
{
    if (node.sockets < m_request.socketsPerNode || node.coresPerSocket < m_request.coresPerSocket
        || node.threadsPerCore < m_request.threadsPerCore || node.tmpDiskMb < m_request.tmpDiskMb)
        return {};
    const auto free = freeOn(node, used);
    Room room{tasksOn(node, free.cpus)};
    if (room.tasks > 0 && !m_needs.empty())
        room = roomWithGres(node, used, free);
    if (m_request.tasksPerNode > 0)
        room.tasks = std::min<std::int64_t>(room.tasks, m_request.tasksPerNode);
    return room.tasks >= m_fewestTasks ? room : Room();
}

NodeShare NodeFit::shareOn(const NodeConfig& node, const NodeShare& used, Room allotment) const
{
    GresAmounts amounts;
    for (const auto& need : m_needs) {
        const auto part = std::min(need.perJob, allotment.jobGres);
        allotment.jobGres -= part;
        amounts.push_back(need.perNode + part + cappedProduct(need.perTask, allotment.tasks));
    }
    return shareWith(node, used, allotment.tasks, amounts);
}

NodeShare NodeFit::shareWith(const NodeConfig& node, const NodeShare& used, std::int64_t tasks,
                             const GresAmounts& amounts) const
{
    NodeShare share{.node = used.node};
    if (m_use.takesWholeNodes()) {
        share.cpus = node.effectiveCpus();
        share.gres = node.gresOfWholeNode();
        share.memoryMb = memoryFor(node, usableCpus(node), gpuCountIn(share.gres));
        return share;
    }
    if (m_needs.empty() && node.gpuDevices.empty())
        share.cpus = static_cast<int>(cpusFor(node, tasks, 0));
    else
        addCpusAndGres(node, used, tasks, amounts, share);
    share.memoryMb = memoryFor(node, share.cpus, m_use.memoryPerGpuMb > 0 ? gpuCountIn(share.gres) : 0);
    if (m_use.allCpus)
        share.cpus = node.effectiveCpus();
    if (m_use.oversubscription > 1)
        share.oversubscribedCpus = std::exchange(share.cpus, 0);
    return share;
}

} // namespace toroid
