// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_fit.h"

#include "base/count_ceiling.h"
#include "hardware/nodes/sockets_and_gpus.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

std::int64_t freeAmountOf(const GresNeed& need, const NodeConfig& node, const Counts& used)
{
    std::int64_t free = 0;
    for (const auto& [name, amount] : node.gres.items)
        free += need.matches(name) ? std::max<std::int64_t>(0, amount - used[name]) : 0;
    return free;
}

void takeAmountOf(const GresNeed& need, std::int64_t count, const NodeConfig& node, const Counts& used, Counts& taken)
{
    for (const auto& [name, amount] : node.gres.items) {
        if (!need.matches(name))
            continue;
        const auto part = std::clamp<std::int64_t>(amount - used[name] - taken[name], 0, count);
        if (!contains(node.unconsumedGres, name))
            taken.add(name, part);
        count -= part;
    }
}

std::int64_t gpuCountIn(const Counts& gres)
{
    std::int64_t gpus = 0;
    for (const auto& [name, amount] : gres.items)
        gpus += isGpu(name) ? amount : 0;
    return gpus;
}

std::int64_t gpuCountAmong(std::span<const GresNeed> needs, std::span<const std::int64_t> amounts)
{
    std::int64_t gpus = 0;
    for (std::size_t index = 0; index < needs.size(); ++index)
        gpus += needs[index].isGpu() ? amounts[index] : 0;
    return gpus;
}

ShareRules shareRulesFor(const GresNeed& need, const JobRequest& request, const NodeSharingRules& use,
                         const SelectConfig& select)
{
    return {.maySpanGpus = use.checksOnlyGresTotals || (select.sharesMaySpanGpus && need.name != "mps"),
            .leastLoadedFirst = select.leastLoadedGpuFirst,
            .countOnEachGpu = request.hasOneTaskPerSharedGpu ? need.perTask : 0};
}

/// The first try at placing a job is made as if binding were enforced, but adds no cores for its sake.
bool asksForBinding(const JobRequest& request, const SelectConfig& select)
{
    return request.gresBinding == GresBinding::Enforced
           || (select.enforcesGresBinding && request.gresBinding != GresBinding::Disabled);
}

/// Slurm measures a node's room for a job with GRES by the tasks that the job could put there, where it knows them.
std::int64_t mostTasksOnOneNode(const JobRequest& request, std::int64_t jobGres)
{
    if (request.tasks == 0 || request.tasksPerNode > 0)
        return anyNodeCount;
    if (request.tasks == request.minNodes && request.tasks == request.maxNodes)
        return 1;
    const bool isKnown = request.maxNodes == 1 || request.tasks == 1 || (jobGres > 0 && request.tasks % jobGres == 0);
    return isKnown ? request.tasks : anyNodeCount;
}

/// Single CPUs are taken from one socket after another, a core at a time. Larger tasks fill a socket first.
std::int64_t socketsUsedBy(std::int64_t cpus, int cpusPerTask, const NodeConfig& node)
{
    return dividedRoundingUp(cpus, cpusPerTask > 1 ? std::max(1, node.cpus / node.sockets) : node.cpusPerCore());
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
{
    if (request.gres.empty() && request.tasksPerGpu == 0)
        return;
    m_needs = gresNeedsOf(request);
    if (request.tasksPerGpu > 0 && std::ranges::none_of(m_needs, &GresNeed::isGpu))
        m_needs.push_back({.name = "gpu", .perJob = dividedRoundingUp(request.tasks, request.tasksPerGpu)});
    for (auto& need : m_needs) {
        if (need.perNode == 0)
            need.perNode = cappedProduct(need.perSocket, std::max(1, request.socketsPerNode));
        if (need.perNode > 0 || need.perTask > 0)
            need.perJob = 0;
        if (need.perNode > 0)
            need.perTask = 0;
        // The caps keep the products with counts of CPUs and tasks from overflowing. No node has that many GPUs.
        m_jobGres += std::min<std::int64_t>(need.perJob, anyNodeCount);
        m_jobGresKinds += need.perJob > 0 ? 1 : 0;
        if (need.isGpu()) {
            m_gpusPerNode = std::min<std::int64_t>(m_gpusPerNode + need.perNode, anyNodeCount);
            m_gpusPerTask = std::min<std::int64_t>(m_gpusPerTask + need.perTask, anyNodeCount);
        }
    }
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
    const auto cpus = std::min<std::int64_t>(cappedProduct(gpus, m_use.cpusPerGpu), anyNodeCount);
    return m_use.tasksPerCore == 1 && m_gpusPerTask == 0 ? cpus * node.cpusPerCore() : withIdleThreads(node, cpus);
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
    if (room.tasks > 0 && !m_needs.empty()) {
        room = roomWithGres(node, used, free);
        room.tasks = std::min(room.tasks, mostTasksOnOneNode(m_request, m_jobGres));
    }
    if (m_request.tasksPerNode > 0)
        room.tasks = room.tasks >= m_request.tasksPerNode ? m_request.tasksPerNode : 0;
    return room.tasks > 0 ? room : Room();
}

NodeFit::GresAmounts NodeFit::freeGres(const NodeConfig& node, const NodeShare& used) const
{
    GresAmounts amounts;
    for (const auto& need : m_needs)
        amounts.push_back(freeAmountOf(need, node, used.gres));
    if (node.gpuDevices.empty())
        return amounts;
    const SocketsAndGpus devices(node, used);
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        auto& amount = amounts[index];
        if (isSharedGres(need.name))
            amount = std::min(amount, devices.freeShares(need, shareRulesFor(need, m_request, m_use, m_select)));
        else if (need.perSocket > 0 && devices.socketsWithGpus(need) < m_request.socketsPerNode)
            amount = 0;
        else if (need.isGpu())
            amount = std::min(amount, devices.freeGpus(need, m_use.gresBinding == GresBinding::Enforced));
    }
    return amounts;
}

NodeFit::Room NodeFit::roomWithGres(const NodeConfig& node, const NodeShare& used, Free free) const
{
    Room room{tasksOn(node, free.cpus)};
    const auto amounts = freeGres(node, used);
    if (m_use.takesWholeNodes() && cappedProduct(m_use.memoryPerGpuMb, gpuCountIn(node.gres)) > free.memoryMb)
        return {};
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        if (amounts[index] < minOnEachNode(need))
            return {};
        room.jobGres += std::min(amounts[index], need.perJob);
        if (need.perTask > 0)
            room.tasks = std::min(room.tasks, amounts[index] / need.perTask);
    }
    if (m_use.gresBinding == GresBinding::Enforced && node.hasBoundGpus()) {
        const SocketsAndGpus devices(node, used);
        return limitedByGpus(room, node, free, &devices);
    }
    const bool gpusNeedMore = m_use.cpusPerGpu > 0 || m_use.memoryPerGpuMb > 0 || m_request.tasksPerGpu > 0;
    if (gpusNeedMore)
        room = limitedByGpus(room, node, free, nullptr);
    // Without a count of tasks, the room only ranks the node, and Slurm counts just the sockets of the GPUs.
    if (m_use.gresBinding == GresBinding::Preferred && node.hasBoundGpus() && room.tasks > 1 && m_request.tasks == 0
        && m_request.tasksPerNode == 0) {
        const SocketsAndGpus devices(node, used);
        const auto nearCpus = devices.cpusNearGpus(m_needs, devices.fewestSocketsFor(m_needs, gpusIn(room)));
        room.tasks = std::clamp<std::int64_t>(tasksOn(node, nearCpus), 1, room.tasks);
    }
    return room;
}

std::int64_t NodeFit::gpusIn(Room room) const
{
    return m_gpusPerNode + room.jobGres + cappedProduct(m_gpusPerTask, room.tasks);
}

/// Cuts the room down to the GPUs for which there are CPUs and memory, and to the tasks that go with those GPUs.
NodeFit::Room NodeFit::limitedByGpus(Room room, const NodeConfig& node, Free free, const SocketsAndGpus* bound) const
{
    const auto cpusBeside = [&](std::int64_t gpus) {
        if (bound == nullptr)
            return free.cpus;
        // Slurm spreads a fixed number of GPUs over more sockets only for the sake of CPUs for each GPU.
        const bool isCountFixed = m_gpusPerNode > 0 || (m_jobGres > 0 && m_request.tasks % m_jobGres != 0);
        const bool maySpread = !isCountFixed || m_use.cpusPerGpu > 0 || m_needs.front().perSocket > 0;
        return std::min(free.cpus,
                        bound->cpusNearGpus(m_needs, maySpread ? gpus : bound->fewestSocketsFor(m_needs, gpus)));
    };
    const auto fits = [&](Room tried) {
        const auto gpus = gpusIn(tried);
        const auto tasks = std::max(tried.tasks, cappedProduct(gpus, m_request.tasksPerGpu));
        const auto cpus = cpusBeside(gpus);
        return tasks <= tasksOn(node, cpus) && cpusForGpus(node, gpus) <= cpus
               && cappedProduct(gpus, m_use.memoryPerGpuMb) <= free.memoryMb;
    };
    const std::int64_t fewestTasks = std::max(1, m_request.tasksPerNode);
    while (room.jobGres > m_jobGresKinds && !fits({fewestTasks, room.jobGres}))
        --room.jobGres;
    while (m_gpusPerTask > 0 && room.tasks > 1 && !fits(room))
        --room.tasks;
    if (!fits({m_gpusPerTask > 0 ? room.tasks : 1, room.jobGres}))
        return {};

    const auto gpus = gpusIn(room);
    room.tasks = std::min(room.tasks, tasksOn(node, cpusBeside(gpus)));
    if (m_request.tasksPerGpu > 0)
        room.tasks = std::min(room.tasks, gpus * m_request.tasksPerGpu);
    if (m_use.cpusPerGpu > 0 && !m_use.allCpus && m_request.tasksPerGpu == 0) {
        // Tasks that outnumber the GPUs' CPUs go to more nodes, unless the job has only one.
        const std::int64_t forcedTasks = m_request.maxNodes == 1 ? m_request.tasks : 0;
        room.tasks = std::min(room.tasks, std::max({tasksOn(node, cpusFor(node, 1, gpus)), forcedTasks, fewestTasks}));
    }
    return room;
}

/// Slurm counts CPUs for all the GPUs that a node could give the job, even if it then gives fewer.
std::int64_t NodeFit::mostGpusOn(const NodeConfig& node, const NodeShare& used) const
{
    const auto room = roomOn(node, used);
    const std::int64_t otherNodes = std::max(1, m_request.minNodes) - 1;
    return gpusIn({std::min(room.tasks, std::max<std::int64_t>(1, m_request.tasks - otherNodes)),
                   std::clamp<std::int64_t>(m_jobGres - otherNodes * m_jobGresKinds, 0, room.jobGres)});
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

    auto gpus = gpuCountAmong(m_needs, amounts);
    if (m_request.tasksPerGpu > 0)
        tasks = gpus * m_request.tasksPerGpu;
    auto cpus = cpusFor(node, tasks, m_use.cpusPerGpu > 0 ? std::max(gpus, mostGpusOn(node, used)) : 0);

    const bool maySpread = m_gpusPerNode == 0 || m_use.cpusPerGpu > 0;
    const auto cpusBesideGpus = maySpread ? cpus : std::min<std::int64_t>(cpus, node.cpus / std::max(1, node.sockets));
    std::optional<SocketsAndGpus> devices;
    if (!node.gpuDevices.empty())
        devices.emplace(node, used);
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        auto amount = amounts[index];
        if (need.perSocket > 0 && !node.hasBoundGpus()) {
            amount = std::min(amount, cappedProduct(need.perSocket, socketsUsedBy(cpus, m_use.cpusPerTask, node)));
            gpus -= amounts[index] - amount;
        }
        if (devices && need.isGpu())
            devices->takeGpus(need, amount, cpusBesideGpus, share);
        else if (devices && isSharedGres(need.name))
            devices->takeShares(need, amount, shareRulesFor(need, m_request, m_use, m_select), share);
        else
            takeAmountOf(need, amount, node, used.gres, share.gres);
    }
    if (m_use.gresBinding == GresBinding::Enforced && asksForBinding(m_request, m_select))
        cpus = std::max(cpus, cpusForBinding(node, used, devices ? &*devices : nullptr));
    if (devices)
        devices->takeCpus(cpus, gpus > 0 ? cpuUnit(node) : cpusFor(node, 1, 0), share);

    (m_use.oversubscription > 1 ? share.oversubscribedCpus : share.cpus) =
        m_use.allCpus ? node.effectiveCpus() : static_cast<int>(cpus);
    share.memoryMb = memoryFor(node, cpus, gpus);
    return share;
}

/// Returns the CPUs that enforced binding adds up to: at least a core beside each GPU that the job has taken.
std::int64_t NodeFit::cpusForBinding(const NodeConfig& node, const NodeShare& used, const SocketsAndGpus* devices) const
{
    const bool isBound = devices != nullptr && node.hasBoundGpus();
    const auto freeCpus = freeOn(node, used).cpus;
    const auto nearCpus = isBound ? std::min(freeCpus, devices->cpusOnGpuSockets()) : freeCpus;
    if (m_use.fillsGpuSockets)
        return std::min(freeCpus, cpusFor(node, tasksOn(node, nearCpus), 0));
    return isBound ? std::min(freeCpus, std::int64_t{devices->gpuSockets().count()} * cpuUnit(node)) : 0;
}

} // namespace toroid
