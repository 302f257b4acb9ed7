// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/sockets_and_gpus.h"

#include "cluster/resources.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

namespace toroid {
namespace {

void addToPart(NodeShare& share, std::size_t part, std::int64_t amount)
{
    if (amount == 0)
        return;
    share.parts.resize(std::max(share.parts.size(), part + 1));
    share.parts[part] += static_cast<int>(amount);
}

} // namespace

SocketsAndGpus::SocketsAndGpus(const NodeConfig& node, const NodeShare& used)
    : m_node(node)
{
    const auto useOf = [&](std::size_t part) { return part < used.parts.size() ? used.parts[part] : 0; };
    for (std::size_t device = 0; device < node.gpuDevices.size(); ++device)
        m_deviceUse.push_back(useOf(device));
    assumeDevicesFor(used);
    if (!node.hasBoundGpus())
        return;
    for (int socket = 0; socket < node.sockets; ++socket)
        m_freeCpus.push_back(node.cpus / node.sockets - useOf(m_deviceUse.size() + socket));
    for (const int core : node.specialisedCores)
        m_freeCpus[std::min(core / node.coresPerSocket, node.sockets - 1)] -= node.cpusPerCore();
    for (int& cpus : m_freeCpus)
        cpus = std::max(cpus, 0);
}

/// A recording gives only a node's totals. What its parts don't account for is taken to be on the first free devices.
void SocketsAndGpus::assumeDevicesFor(const NodeShare& used)
{
    const auto& devices = m_node.gpuDevices;
    for (const auto& [name, amount] : used.gres.items) {
        auto missing = amount;
        for (std::size_t device = 0; device < devices.size(); ++device) {
            if (devices[device].gres == name)
                missing -= m_deviceUse[device] / NodeShare::wholeGpu;
            else if (devices[device].sharedGres == name)
                missing -= std::min(m_deviceUse[device], devices[device].shares);
        }
        for (std::size_t device = 0; device < devices.size() && missing > 0; ++device) {
            auto& use = m_deviceUse[device];
            if (devices[device].gres == name && use == 0) {
                use = NodeShare::wholeGpu;
                --missing;
            } else if (devices[device].sharedGres == name) {
                const auto shares = std::clamp<std::int64_t>(devices[device].shares - use, 0, missing);
                use += static_cast<int>(shares);
                missing -= shares;
            }
        }
    }
}

Counts SocketsAndGpus::gresBlockedBySharing() const
{
    Counts blocked;
    for (std::size_t device = 0; device < m_deviceUse.size(); ++device) {
        const auto& gpu = m_node.gpuDevices[device];
        if (m_deviceUse[device] >= NodeShare::wholeGpu)
            blocked.add(gpu.sharedGres, gpu.shares);
        else if (m_deviceUse[device] > 0)
            blocked.add(gpu.gres, 1);
    }
    return blocked;
}

bool SocketsAndGpus::isFree(std::size_t device, const GresNeed& need) const
{
    return m_deviceUse[device] == 0 && need.matches(m_node.gpuDevices[device].gres);
}

bool SocketsAndGpus::isNear(std::size_t device, int socket) const
{
    const auto& sockets = m_node.gpuDevices[device].sockets;
    return sockets.empty() || sockets.contains(socket);
}

std::int64_t SocketsAndGpus::freeGpus(const GresNeed& need, bool needsFreeCpu) const
{
    std::int64_t count = 0;
    for (std::size_t device = 0; device < m_deviceUse.size(); ++device) {
        const auto& sockets = m_node.gpuDevices[device].sockets;
        const auto hasFreeCpu = [this](int socket) { return m_freeCpus[socket] > 0; };
        if (isFree(device, need) && (!needsFreeCpu || sockets.empty() || std::ranges::any_of(sockets, hasFreeCpu)))
            ++count;
    }
    return count;
}

std::int64_t SocketsAndGpus::freeGpusNear(int socket, const GresNeed& need) const
{
    std::int64_t count = 0;
    for (std::size_t device = 0; device < m_deviceUse.size(); ++device)
        count += isFree(device, need) && isNear(device, socket) ? 1 : 0;
    return count;
}

int SocketsAndGpus::socketsWithGpus(const GresNeed& need) const
{
    int count = 0;
    for (int socket = 0; socket < m_node.sockets; ++socket)
        count += freeGpusNear(socket, need) >= need.perSocket ? 1 : 0;
    return count;
}

/// Only one GPU of a node runs MPS at a time.
std::int64_t SocketsAndGpus::freeSharesOf(std::size_t device, const GresNeed& need) const
{
    const auto& gpu = m_node.gpuDevices[device];
    const auto isShared = [](int use) { return use % NodeShare::wholeGpu > 0; };
    if (!need.matches(gpu.sharedGres))
        return 0;
    for (std::size_t other = 0; need.name == "mps" && m_deviceUse[device] == 0 && other < m_deviceUse.size(); ++other) {
        if (isShared(m_deviceUse[other]) && m_node.gpuDevices[other].sharedGres.starts_with("mps"))
            return 0;
    }
    return std::max(0, gpu.shares - m_deviceUse[device]);
}

std::int64_t SocketsAndGpus::freeShares(const GresNeed& need, const ShareRules& rules) const
{
    std::int64_t total = 0;
    for (std::size_t device = 0; device < m_deviceUse.size(); ++device) {
        auto free = freeSharesOf(device, need);
        if (rules.countOnEachGpu > 0)
            free = free >= rules.countOnEachGpu ? rules.countOnEachGpu : 0;
        total = rules.maySpanGpus ? total + free : std::max(total, free);
    }
    return total;
}

std::int64_t SocketsAndGpus::cpusNearGpus(const GresNeeds& needs, std::int64_t socketCount) const
{
    absl::InlinedVector<int, 8> cpus;
    std::int64_t nearOneGpu = 0;
    for (int socket = 0; socket < std::ssize(m_freeCpus); ++socket) {
        if (std::ranges::any_of(needs, [&](const GresNeed& need) { return freeGpusNear(socket, need) > 0; }))
            cpus.push_back(m_freeCpus[socket]);
    }
    // One GPU may be near several sockets.
    for (std::size_t device = 0; device < m_deviceUse.size(); ++device) {
        if (m_node.gpuDevices[device].sockets.count() == 1
            || std::ranges::none_of(needs, [&](const GresNeed& need) { return isFree(device, need); }))
            continue;
        std::int64_t nearThisGpu = 0;
        for (int socket = 0; socket < std::ssize(m_freeCpus); ++socket)
            nearThisGpu += isNear(device, socket) ? m_freeCpus[socket] : 0;
        nearOneGpu = std::max(nearOneGpu, nearThisGpu);
    }
    std::ranges::sort(cpus, std::greater());
    return std::max<std::int64_t>(nearOneGpu,
                                  std::reduce(cpus.begin(), cpus.begin() + std::min(socketCount, std::ssize(cpus))));
}

std::int64_t SocketsAndGpus::fewestSocketsFor(const GresNeeds& needs, std::int64_t gpus) const
{
    absl::InlinedVector<int, 8> counts(m_freeCpus.size());
    for (std::size_t device = 0; device < m_deviceUse.size(); ++device) {
        const auto isNeeded = [&](const GresNeed& need) { return need.matches(m_node.gpuDevices[device].gres); };
        for (int socket = 0; socket < std::ssize(counts); ++socket)
            counts[socket] += isNear(device, socket) && std::ranges::any_of(needs, isNeeded) ? 1 : 0;
    }
    std::ranges::sort(counts, std::greater());
    std::int64_t sockets = 0;
    for (; sockets < std::ssize(counts) && gpus > 0; ++sockets)
        gpus -= counts[sockets];
    return sockets;
}

/// Prefers a socket that has all that the job wants, and then those with the most free CPUs.
absl::InlinedVector<int, 8> SocketsAndGpus::socketsFor(const GresNeed& need, std::int64_t count,
                                                       std::int64_t cpus) const
{
    absl::InlinedVector<int, 8> sockets;
    for (int socket = 0; socket < std::ssize(m_freeCpus); ++socket) {
        if (freeGpusNear(socket, need) >= std::max<std::int64_t>(1, need.perSocket))
            sockets.push_back(socket);
    }
    std::ranges::sort(sockets, {}, [&](int socket) {
        const bool suffices = freeGpusNear(socket, need) >= count && m_freeCpus[socket] >= cpus;
        return std::tuple(!suffices, -m_freeCpus[socket], socket);
    });
    std::size_t neededCount = 0;
    for (auto gpus = count; neededCount < sockets.size() && std::cmp_less(neededCount, count) && (gpus > 0 || cpus > 0);
         ++neededCount) {
        gpus -= need.perSocket > 0 ? need.perSocket : freeGpusNear(sockets[neededCount], need);
        cpus -= need.perSocket > 0 ? cpus : m_freeCpus[sockets[neededCount]];
    }
    sockets.resize(neededCount);
    return sockets;
}

/// A socket of -1 stands for any. Returns how many GPUs it took.
std::int64_t SocketsAndGpus::takeGpusNear(int socket, const GresNeed& need, std::int64_t count, NodeShare& share)
{
    std::int64_t taken = 0;
    for (std::size_t device = 0; device < m_deviceUse.size() && taken < count; ++device) {
        if (!isFree(device, need) || (socket >= 0 && !isNear(device, socket)))
            continue;
        const auto& gpu = m_node.gpuDevices[device];
        m_deviceUse[device] = NodeShare::wholeGpu;
        m_gpuSockets |= gpu.sockets.empty() ? Bitset::filled(static_cast<int>(m_freeCpus.size())) : gpu.sockets;
        addToPart(share, device, NodeShare::wholeGpu);
        share.gres.add(gpu.gres, 1);
        ++taken;
    }
    return taken;
}

void SocketsAndGpus::takeGpus(const GresNeed& need, std::int64_t count, std::int64_t cpus, NodeShare& share)
{
    const auto sockets = socketsFor(need, count, cpus);
    for (const int socket : sockets)
        count -= takeGpusNear(socket, need, std::min(count, std::max<std::int64_t>(1, need.perSocket)), share);
    for (const int socket : sockets)
        count -= takeGpusNear(socket, need, count, share);
    takeGpusNear(-1, need, count, share);
}

void SocketsAndGpus::takeShares(const GresNeed& need, std::int64_t count, const ShareRules& rules, NodeShare& share)
{
    absl::InlinedVector<std::size_t, 16> order(m_deviceUse.size());
    std::iota(order.begin(), order.end(), 0);
    const auto onOneGpu = rules.countOnEachGpu > 0 ? rules.countOnEachGpu : count;
    std::ranges::sort(order, {}, [&](std::size_t device) {
        const double load = 1.0 * m_deviceUse[device] / std::max(1, m_node.gpuDevices[device].shares);
        return std::tuple(freeSharesOf(device, need) < onOneGpu, rules.leastLoadedFirst ? load : 0, device);
    });
    for (const auto device : order) {
        const auto shares = std::min({count, onOneGpu, freeSharesOf(device, need)});
        m_deviceUse[device] += static_cast<int>(shares);
        addToPart(share, device, shares);
        share.gres.add(m_node.gpuDevices[device].sharedGres, shares);
        count -= shares;
    }
}

std::int64_t SocketsAndGpus::cpusOnGpuSockets() const
{
    std::int64_t cpus = 0;
    for (const int socket : m_gpuSockets)
        cpus += m_freeCpus[socket];
    return cpus;
}

void SocketsAndGpus::takeCpus(std::int64_t cpus, std::int64_t cpusAtOnce, NodeShare& share)
{
    const auto takeInTurns = [&](const Bitset& sockets) {
        for (std::int64_t cpusBefore = 0; cpus > 0 && cpus != cpusBefore;) {
            cpusBefore = cpus;
            for (const int socket : sockets) {
                const auto taken = std::min<std::int64_t>({cpus, cpusAtOnce, m_freeCpus[socket]});
                m_freeCpus[socket] -= static_cast<int>(taken);
                addToPart(share, m_deviceUse.size() + socket, taken);
                cpus -= taken;
            }
        }
    };
    takeInTurns(m_gpuSockets);
    takeInTurns(Bitset::filled(static_cast<int>(m_freeCpus.size())));
}

} // namespace toroid
