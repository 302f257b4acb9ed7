// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_fit.h"

#include "base/count_ceiling.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

std::int64_t freeGres(const NodeConfig& node, const Counts& used, const GresRequest& gresRequest)
{
    std::int64_t free = 0;
    for (const auto& [name, amount] : node.gres.items)
        free += gresMatchesRequest(name, gresRequest) ? std::max<std::int64_t>(0, amount - used[name]) : 0;
    return free;
}

void takeGres(const NodeConfig& node, const GresRequest& gresRequest, std::int64_t count, Counts& used)
{
    for (const auto& [name, amount] : node.gres.items) {
        const auto allotment =
            gresMatchesRequest(name, gresRequest) ? std::clamp<std::int64_t>(amount - used[name], 0, count) : 0;
        used.add(name, allotment);
        count -= allotment;
    }
}

int cpusPerCore(const NodeConfig& node)
{
    return std::max(1, node.cpus / std::max(1, node.sockets * node.coresPerSocket));
}

} // namespace

bool gresMatchesRequest(std::string_view gresName, const GresRequest& gresRequest)
{
    const auto colon = gresName.find(':');
    return gresName.substr(0, colon) == gresRequest.name
           && (gresRequest.type.empty()
               || (colon != std::string_view::npos && gresName.substr(colon + 1) == gresRequest.type));
}

bool fitsBeside(const NodeShare& share, const NodeShare& used, const NodeConfig& node, const SelectConfig& select)
{
    const auto gresFits = [&](const Count& gres) { return gres.amount + used.gres[gres.name] <= node.gres[gres.name]; };
    return share.cpus + share.oversubscribedCpus + used.cpus + used.oversubscribedCpus <= node.cpus
           && (!select.tracksMemory || share.memoryMb + used.memoryMb <= node.memoryMb)
           && std::ranges::all_of(share.gres.items, gresFits);
}

NodeFit::NodeFit(const JobRequest& request, const NodeSharingRules& use, const SelectConfig& select)
    : m_request(request)
    , m_use(use)
    , m_select(select)
{
}

int NodeFit::cpuUnit(const NodeConfig& node) const
{
    if (m_use.allCpus || m_select.unit == SelectConfig::Unit::Cpu)
        return 1;
    return m_select.unit == SelectConfig::Unit::Core ? cpusPerCore(node)
                                                     : std::max(1, node.cpus / std::max(1, node.sockets));
}

/// The count includes the threads that --threads-per-core leaves idle, because they are allocated too.
std::int64_t NodeFit::cpusPerTask(const NodeConfig& node) const
{
    const int threads = cpusPerCore(node);
    const int used = m_request.threadsPerCore > 0 ? std::min(threads, m_request.threadsPerCore) : threads;
    return dividedRoundingUp(std::int64_t{m_use.cpusPerTask} * threads, used);
}

std::int64_t NodeFit::freeCpus(const NodeConfig& node, const NodeShare& used) const
{
    const std::int64_t unallocatedCpus = node.cpus - used.cpus;
    const auto free = std::min(unallocatedCpus, m_use.oversubscription * unallocatedCpus - used.oversubscribedCpus);
    return m_use.allCpus && free < node.cpus ? 0 : std::max<std::int64_t>(free, 0);
}

std::int64_t NodeFit::jobGresWanted() const
{
    const auto found = std::ranges::find(m_request.gres, GresRequest::Per::Job, &GresRequest::per);
    return found == m_request.gres.end() ? 0 : found->count;
}

NodeFit::Room NodeFit::roomOn(const NodeConfig& node, const NodeShare& used) const
{
    if (node.sockets < m_request.socketsPerNode || node.coresPerSocket < m_request.coresPerSocket
        || node.threadsPerCore < m_request.threadsPerCore || node.tmpDiskMb < m_request.tmpDiskMb)
        return {};
    auto cpus = freeCpus(node, used);
    const auto memory = node.memoryMb - (m_select.tracksMemory ? used.memoryMb : 0);
    const auto& memoryRule = m_use.memory;
    if (memoryRule.perCpu && memoryRule.megabytes > 0)
        cpus = std::min(cpus, memory / memoryRule.megabytes);
    else if (memory < (m_use.allMemory ? node.memoryMb : memoryRule.megabytes))
        return {};
    cpus -= cpus % cpuUnit(node);
    if (cpus < std::max<std::int64_t>(cpusPerTask(node), m_use.minCpus))
        return {};

    Room room{m_request.overcommit ? anyNodeCount : cpus / cpusPerTask(node)};
    // What one request takes matters only to a later one.
    const bool hasSeveralRequests = m_request.gres.size() > 1;
    auto gres = hasSeveralRequests ? used.gres : Counts();
    for (const auto& request : m_request.gres) {
        const auto free = freeGres(node, hasSeveralRequests ? gres : used.gres, request);
        if (free < minOnEachNode(request))
            return {};
        if (request.per == GresRequest::Per::Job)
            room.jobGres = free;
        else if (request.per == GresRequest::Per::Task)
            room.tasks = std::min(room.tasks, free / std::max<std::int64_t>(request.count, 1));
        else if (hasSeveralRequests)
            takeGres(node, request, request.count, gres);
    }
    if (m_request.tasksPerNode > 0)
        room.tasks = room.tasks >= m_request.tasksPerNode ? m_request.tasksPerNode : 0;
    return room;
}

NodeShare NodeFit::shareOn(const NodeConfig& node, const NodeShare& used, Room allotment) const
{
    const auto cpusForTasks =
        std::max<std::int64_t>((m_request.overcommit ? 1 : allotment.tasks) * cpusPerTask(node), m_use.minCpus);
    const auto cpus = static_cast<int>(dividedRoundingUp(cpusForTasks, cpuUnit(node)) * cpuUnit(node));
    NodeShare share{.node = used.node};
    (m_use.oversubscription > 1 ? share.oversubscribedCpus : share.cpus) = m_use.allCpus ? node.cpus : cpus;
    share.memoryMb = m_use.allMemory ? node.memoryMb : m_use.memory.megabytes * (m_use.memory.perCpu ? cpus : 1);
    // With --mem-per-cpu, a whole node's idle CPUs count too, up to the node's memory.
    if (m_use.memory.perCpu && m_use.takesWholeNodes() && !m_use.allMemory)
        share.memoryMb = std::min(m_use.memory.megabytes * node.cpus, node.memoryMb);

    if (m_request.gres.empty())
        return share;
    share.gres = used.gres;
    for (const auto& request : m_request.gres) {
        const auto perTask = request.per == GresRequest::Per::Task ? allotment.tasks : 1;
        takeGres(node, request,
                 request.per == GresRequest::Per::Job ? allotment.jobGres : cappedProduct(request.count, perTask),
                 share.gres);
    }
    share.gres -= used.gres;
    return share;
}

} // namespace toroid
