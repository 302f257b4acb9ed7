// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of NodeFit that concerns GRES, and the CPUs and sockets that go with GPUs.
#include "base/count_ceiling.h"
#include "hardware/nodes/node_fit.h"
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

/// Without bound GPUs, the use of each socket isn't tracked, so all are taken to be equally free.
std::int64_t socketsUsedBy(const CpuRules& rules, const NodeConfig& node)
{
    const auto onOneSocket = rules.mostCpus / node.sockets / rules.cpusPerTask * rules.cpusPerTask;
    const auto cpusAtOnce = rules.cpusPerTask > 1 ? std::max<std::int64_t>(onOneSocket, rules.unit) : rules.unit;
    return std::min<std::int64_t>(node.sockets, dividedRoundingUp(rules.cpus, cpusAtOnce));
}

} // namespace

void NodeFit::readGresNeeds()
{
    m_needs = gresNeedsOf(m_request);
    if (m_request.tasksPerGpu > 0 && std::ranges::none_of(m_needs, &GresNeed::isGpu))
        m_needs.push_back({.name = "gpu", .perJob = dividedRoundingUp(m_request.tasks, m_request.tasksPerGpu)});
    // The cap keeps the products with counts of CPUs and tasks from overflowing. No node has that many GPUs.
    const auto add = [](std::int64_t& sum, std::int64_t count) {
        sum = std::min<std::int64_t>(sum + std::min<std::int64_t>(count, anyNodeCount), anyNodeCount);
    };
    for (auto& need : m_needs) {
        if (need.perSocket > 0 && (need.perJob > 0 || need.perTask > 0))
            need.perNode = cappedProduct(need.perSocket, std::max(1, m_request.socketsPerNode));
        if (need.perNode > 0 || need.perTask > 0)
            need.perJob = 0;
        if (need.perNode > 0)
            need.perSocket = need.perTask = 0;
        add(m_jobGres, need.perJob);
        m_jobGresKinds += need.perJob > 0 ? 1 : 0;
        if (need.isGpu()) {
            add(m_gpusPerNode, need.perNode);
            add(m_gpusPerSocket, need.perSocket);
            add(m_gpusPerTask, need.perTask);
        }
    }
}

NodeFit::GresAmounts NodeFit::freeGres(const NodeConfig& node, const NodeShare& used) const
{
    GresAmounts amounts;
    for (const auto& need : m_needs)
        amounts.push_back(freeAmountOf(need, node, used.gres));
    if (node.gpuDevices.empty())
        return amounts;
    const SocketsAndGpus devices(node, used);
    const bool needsFreeCpu = staysOnGpuSockets(node);
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        auto& amount = amounts[index];
        if (isSharedGres(need.name))
            amount = std::min(amount, devices.freeShares(need, shareRulesFor(need, m_request, m_use, m_select)));
        else if (need.perSocket > 0 && node.hasBoundGpus())
            amount = std::min(amount, need.perSocket * devices.socketsWithGpus(need, needsFreeCpu));
        else if (need.isGpu())
            amount = std::min(amount, devices.freeGpus(need, needsFreeCpu));
    }
    return amounts;
}

bool NodeFit::staysOnGpuSockets(const NodeConfig& node) const
{
    return (m_use.keepsTasksWithGpus || m_use.gresBinding == GresBinding::Enforced) && node.hasBoundGpus();
}

/// Returns 0 if the job's CPUs don't follow from its GPUs.
std::int64_t NodeFit::cpusBesideEachGpu(const NodeConfig& node) const
{
    if (m_request.cpusPerGpu == 0 && m_request.tasksPerGpu > 0)
        return m_request.tasksPerGpu * cpusPerTask(node);
    // Where GPUs aren't bound, the first try changes only how `--gpus` is spread.
    const bool keepsTasksWithGpus =
        m_use.keepsTasksWithGpus && (node.hasBoundGpus() || (hasTasksToSpread(m_request) && hasJobWideGres(m_request)));
    if (m_use.cpusPerGpu > 0 || !keepsTasksWithGpus)
        return cpusForGpus(node, 1);
    const std::int64_t tasks = m_request.tasks;
    const auto gpus = m_jobGres + cappedProduct(m_gpusPerTask, tasks);
    const bool dividesEvenly =
        tasks > 0 && gpus > 0 && (tasks % gpus == 0 || (gpus % tasks == 0 && m_use.cpusPerTask % (gpus / tasks) == 0));
    return dividesEvenly ? withIdleThreads(node, tasks * m_use.cpusPerTask / gpus) : 0;
}

NodeFit::GpuOffer NodeFit::gpuOffer(const NodeConfig& node, const NodeShare& used, Free free) const
{
    // Each of the job's other nodes must get a GPU too.
    const std::int64_t otherNodes = std::max(1, m_request.minNodes) - 1;
    const auto amounts = freeGres(node, used);
    GpuOffer offer{.cpus = free.cpus, .sockets = Bitset::filled(node.sockets)};
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        const auto inAll = need.perJob + cappedProduct(need.perTask, m_request.tasks);
        const auto wanted = need.perSocket > 0 ? amounts[index] : need.perNode + inAll - (inAll > 0 ? otherNodes : 0);
        if (amounts[index] < minOnEachNode(need))
            return {};
        offer.gpus += need.isGpu() ? std::min(amounts[index], std::max(wanted, minOnEachNode(need))) : 0;
    }
    const auto cpusPerGpu = cpusBesideEachGpu(node);
    if (cpusPerGpu > 0)
        offer.gpus = std::min(offer.gpus, free.cpus / cpusPerGpu);
    if (m_use.memoryPerGpuMb > 0)
        offer.gpus = std::min(offer.gpus, free.memoryMb / m_use.memoryPerGpuMb);
    if (!node.hasBoundGpus() || offer.gpus == 0)
        return offer;

    const SocketsAndGpus devices(node, used);
    const bool staysNear = staysOnGpuSockets(node);
    // Under enforced binding, a job with `--gpus` and one CPU on each node can't reach the GPUs of a second socket.
    const bool hasOneSocket = m_use.gresBinding == GresBinding::Enforced && m_jobGres > 0 && m_use.cpusPerGpu == 0
                              && std::int64_t{std::max(1, m_request.tasks)} * m_use.cpusPerTask <= otherNodes + 1
                              && m_request.tasksPerNode <= 1;
    auto near = hasOneSocket ? devices.bestSingleSocket(m_needs)
                             : devices.socketsFor(m_needs, offer.gpus, staysNear, staysNear ? cpusPerGpu : 0);
    offer.sockets = std::move(near.sockets);
    // CPUs for each GPU are counted for every socket that the job names.
    if (m_use.cpusPerGpu > 0 && near.gpus < m_gpusPerSocket * m_request.socketsPerNode)
        return {};
    if (staysNear) {
        offer.gpus = std::min(offer.gpus, near.gpus);
        offer.cpus = std::min(offer.cpus, near.cpus);
    }
    return offer;
}

NodeFit::Room NodeFit::roomBeside(const GpuOffer& offer, const NodeConfig& node) const
{
    const auto gpusForTasks = offer.gpus - m_gpusPerNode - m_gpusPerSocket;
    if (gpusForTasks < m_gpusPerTask + m_jobGresKinds)
        return {};
    Room room{tasksOn(node, offer.cpus), std::min(gpusForTasks - m_gpusPerTask, m_jobGres)};
    // Tasks that outnumber the GPUs' CPUs go to more nodes, unless the job leaves no choice.
    if (const auto cpus = offer.gpus * cpusBesideEachGpu(node); cpus > 0)
        room.tasks = std::min(room.tasks, std::max(cpus / withIdleThreads(node, m_use.cpusPerTask), m_fewestTasks));
    if (m_gpusPerTask > 0)
        room.tasks = std::min(room.tasks, gpusForTasks / m_gpusPerTask);
    if (m_request.tasksPerGpu > 0) {
        room.tasks = std::min(room.tasks, offer.gpus * m_request.tasksPerGpu);
        room.tasks = m_request.minNodes > 0 && m_request.minNodes == m_request.maxNodes
                         ? std::min(room.tasks, m_fewestTasks)
                         : room.tasks - room.tasks % m_fewestTasks;
        room.jobGres = std::min(room.jobGres, room.tasks / m_request.tasksPerGpu);
    }
    return room;
}

NodeFit::Room NodeFit::roomWithGres(const NodeConfig& node, const NodeShare& used, Free free) const
{
    if (m_use.takesWholeNodes() && cappedProduct(m_use.memoryPerGpuMb, gpuCountIn(node.gres)) > free.memoryMb)
        return {};
    if (m_request.socketsPerNode > 1 && node.hasBoundGpus()
        && SocketsAndGpus(node, used).socketsWithFreeCpus() < m_request.socketsPerNode)
        return {};
    auto mostTasks = mostTasksOnOneNode(m_request, m_jobGres);
    std::int64_t jobGres = 0;
    const auto amounts = freeGres(node, used);
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        if (amounts[index] < minOnEachNode(need))
            return {};
        jobGres += std::min(amounts[index], need.perJob);
        if (need.perTask > 0)
            mostTasks = std::min(mostTasks, amounts[index] / need.perTask);
    }
    const bool gpusNeedMore = m_use.memoryPerGpuMb > 0 || cpusBesideEachGpu(node) > 0 || staysOnGpuSockets(node);
    auto room = gpusNeedMore && std::ranges::any_of(m_needs, &GresNeed::isGpu)
                    ? roomBeside(gpuOffer(node, used, free), node)
                    : Room{tasksOn(node, free.cpus), jobGres};
    room.tasks = std::min(room.tasks, mostTasks);
    return room;
}

int NodeFit::gpusOnOffer(const NodeConfig& node, const NodeShare& used) const
{
    if (std::ranges::none_of(m_needs, &GresNeed::isGpu))
        return 0;
    std::optional<SocketsAndGpus> devices;
    if (node.hasBoundGpus())
        devices.emplace(node, used);
    const auto amounts = freeGres(node, used);
    std::int64_t gpus = 0;
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        const auto near = !devices             ? amounts[index]
                          : need.perSocket > 0 ? need.perSocket * devices->socketsWithGpus(need, true)
                                               : devices->freeGpus(need, true);
        const auto wanted = need.perNode + need.perJob + cappedProduct(need.perTask, m_request.tasks);
        if (need.isGpu())
            gpus += m_use.allCpus || need.perSocket > 0 ? near : std::min(near, wanted);
    }
    const auto free = freeOn(node, used);
    if (m_use.memoryPerGpuMb > 0)
        gpus = std::min(gpus, free.memoryMb / m_use.memoryPerGpuMb);
    if (m_use.cpusPerGpu > 0 || m_request.tasksPerGpu > 0)
        gpus = std::min(gpus, (node.effectiveCpus() - used.cpus) / cpusBesideEachGpu(node));
    return static_cast<int>(std::min<std::int64_t>(gpus, anyNodeCount));
}

/// As in Slurm, the job gets GPUs for fewer sockets than it asked for if no more are free.
std::int64_t NodeFit::gpusOnEachSocket(const GresNeed& need, const NodeConfig& node, const CpuRules& cpus) const
{
    const auto sockets = node.hasBoundGpus() ? m_request.socketsPerNode : socketsUsedBy(cpus, node);
    return cappedProduct(need.perSocket, sockets);
}

std::int64_t NodeFit::mostGpusFor(std::int64_t tasks, const GpuOffer& offer) const
{
    if (m_gpusPerTask > 0)
        return m_gpusPerNode + tasks * m_gpusPerTask;
    return m_gpusPerSocket > 0 ? m_gpusPerSocket * std::max(1, m_request.socketsPerNode) : offer.gpus;
}

/// Slurm counts CPUs for all the GPUs that a node could give the job, even if it then gives fewer.
void NodeFit::addCpusAndGres(const NodeConfig& node, const NodeShare& used, std::int64_t tasks, GresAmounts amounts,
                             NodeShare& share) const
{
    const bool hasGpus = std::ranges::any_of(m_needs, &GresNeed::isGpu);
    if (m_request.tasksPerGpu > 0)
        tasks = gpuCountAmong(m_needs, amounts) * m_request.tasksPerGpu;
    CpuRules rules{.cpus = cpusFor(node, tasks, 0), .cpusPerTask = cpusPerTask(node), .unit = cpuUnit(node)};
    GpuOffer offer{.sockets = Bitset::filled(node.sockets)};
    const bool isEnforced = m_use.gresBinding == GresBinding::Enforced;
    if (hasGpus && (node.hasBoundGpus() || m_use.cpusPerGpu > 0 || m_gpusPerSocket > 0 || isEnforced)) {
        offer = gpuOffer(node, used, freeOn(node, used));
        const auto mostTasks = roomOn(node, used).tasks;
        rules.mostCpus = std::min(offer.cpus, cpusFor(node, mostTasks, mostGpusFor(mostTasks, offer)));
        if (m_use.cpusPerGpu > 0 || m_use.fillsGpuSockets)
            rules.cpus = std::max(rules.cpus, rules.mostCpus);
        if (isEnforced)
            rules.cpus = std::max(rules.cpus, std::min(offer.cpus, std::int64_t{offer.sockets.count()} * rules.unit));
    } else if (node.hasBoundGpus()) {
        offer.sockets.clear();
        if (m_request.tasksPerNode == 0)
            rules.mostCpus = (node.effectiveCpus() - used.cpus) / rules.cpusPerTask * rules.cpusPerTask;
    }
    share.cpus = static_cast<int>(rules.cpus);

    std::optional<SocketsAndGpus> devices;
    if (!node.gpuDevices.empty())
        devices.emplace(node, used).takeCpus(offer.sockets, rules, share);
    const auto free = m_gpusPerSocket > 0 ? freeGres(node, used) : GresAmounts();
    for (std::size_t index = 0; index < m_needs.size(); ++index) {
        const auto& need = m_needs[index];
        const auto amount = need.perSocket > 0
                                ? std::min({free[index], offer.gpus, gpusOnEachSocket(need, node, rules)})
                                : amounts[index];
        if (devices && need.isGpu())
            devices->takeGpus(need, amount, share);
        else if (devices && isSharedGres(need.name))
            devices->takeShares(need, amount, shareRulesFor(need, m_request, m_use, m_select), share);
        else
            takeAmountOf(need, amount, node, used.gres, share.gres);
    }
}

} // namespace toroid
