// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/sockets_and_gpus.h"

#include "cluster/resources.h"
#include "slurmtext/units.h"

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

int partOf(const NodeShare& share, std::size_t part)
{
    return part < share.parts.size() ? share.parts[part] : 0;
}

} // namespace

SocketsAndGpus::SocketsAndGpus(const NodeConfig& node, const NodeShare& used)
    : m_node(node)
{
    for (std::size_t device = 0; device < node.gpuDevices.size(); ++device)
        m_deviceUse.push_back(partOf(used, device));
    assumeDevicesFor(used);
    if (!node.hasBoundGpus())
        return;
    for (int socket = 0; socket < node.sockets; ++socket)
        m_freeCpus.push_back(node.cpus / node.sockets - partOf(used, m_deviceUse.size() + socket));
    for (const int core : node.specialisedCores)
        m_freeCpus[std::min(core / node.coresPerSocket, node.sockets - 1)] -= node.cpusPerCore();
    for (auto& cpus : m_freeCpus)
        cpus = std::max<std::int64_t>(cpus, 0);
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

int SocketsAndGpus::socketsWithGpus(const GresNeed& need, bool needsFreeCpu) const
{
    int count = 0;
    for (int socket = 0; socket < std::ssize(m_freeCpus); ++socket)
        count += freeGpusNear(socket, need) >= need.perSocket && (!needsFreeCpu || m_freeCpus[socket] > 0) ? 1 : 0;
    return count;
}

int SocketsAndGpus::socketsWithFreeCpus() const
{
    return static_cast<int>(std::ranges::count_if(m_freeCpus, std::identity()));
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

GpuSockets SocketsAndGpus::socketsFor(const GresNeeds& needs, std::int64_t wantedGpus, bool needsFreeCpu,
                                      std::int64_t cpusPerGpu) const
{
    absl::InlinedVector<int, 8> order(m_freeCpus.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int socket) { return std::pair(-m_freeCpus[socket], socket); });
    const auto perSocket = std::ranges::max(needs, {}, &GresNeed::perSocket).perSocket;

    GpuSockets found;
    // One GPU may be near several sockets. It counts for the first, and brings the others with it.
    Bitset countedDevices;
    for (const int socket : order) {
        if (found.gpus >= wantedGpus || (needsFreeCpu && m_freeCpus[socket] == 0))
            break;
        auto devices = freeDevicesNear(socket, needs) - countedDevices;
        if (perSocket > 0)
            devices = devices.count() >= perSocket ? devices.lowest(static_cast<int>(perSocket)) : Bitset();
        const auto sockets = socketsOf(devices);
        const auto gpus = cpusPerGpu > 0 ? std::min<std::int64_t>(devices.count(), freeCpusOn(sockets) / cpusPerGpu)
                                         : devices.count();
        if (gpus == 0)
            continue;
        countedDevices |= devices;
        found.sockets |= sockets;
        found.gpus += gpus;
    }
    found.cpus = freeCpusOn(found.sockets);
    return found;
}

GpuSockets SocketsAndGpus::bestSingleSocket(const GresNeeds& needs) const
{
    GpuSockets best;
    for (int socket = 0; socket < std::ssize(m_freeCpus); ++socket) {
        const auto devices = freeDevicesNear(socket, needs);
        if (m_freeCpus[socket] > 0 && devices.count() >= std::max<std::int64_t>(1, best.gpus))
            best = {socketsOf(devices), devices.count(), freeCpusOn(socketsOf(devices))};
    }
    return best;
}

Bitset SocketsAndGpus::freeDevicesNear(int socket, const GresNeeds& needs) const
{
    Bitset devices;
    for (int device = 0; device < std::ssize(m_deviceUse); ++device) {
        if (isNear(device, socket)
            && std::ranges::any_of(needs, [&](const auto& need) { return isFree(device, need); }))
            devices.insert(device);
    }
    return devices;
}

Bitset SocketsAndGpus::socketsOf(const Bitset& devices) const
{
    Bitset sockets;
    for (const int device : devices) {
        const auto& near = m_node.gpuDevices[device].sockets;
        sockets |= near.empty() ? Bitset::filled(m_node.sockets) : near;
    }
    return sockets;
}

std::int64_t SocketsAndGpus::freeCpusOn(const Bitset& sockets) const
{
    std::int64_t cpus = 0;
    for (const int socket : sockets)
        cpus += m_freeCpus[socket];
    return cpus;
}

/// A socket of -1 stands for any. Returns how many GPUs it took.
std::int64_t SocketsAndGpus::takeGpusNear(int socket, const GresNeed& need, std::int64_t count, NodeShare& share)
{
    std::int64_t taken = 0;
    for (std::size_t device = 0; device < m_deviceUse.size() && taken < count; ++device) {
        if (!isFree(device, need) || (socket >= 0 && !isNear(device, socket)))
            continue;
        m_deviceUse[device] = NodeShare::wholeGpu;
        addToPart(share, device, NodeShare::wholeGpu);
        share.gres.add(m_node.gpuDevices[device].gres, 1);
        ++taken;
    }
    return taken;
}

void SocketsAndGpus::takeGpus(const GresNeed& need, std::int64_t count, NodeShare& share)
{
    const auto cpusOn = [&](int socket) { return partOf(share, m_deviceUse.size() + socket); };
    Bitset ownSockets;
    std::int64_t cpus = 0;
    for (int socket = 0; socket < std::ssize(m_freeCpus); ++socket) {
        if (cpusOn(socket) > 0)
            ownSockets.insert(socket);
        cpus += cpusOn(socket);
    }
    const auto wanted = count;
    if (need.perSocket > 0) {
        for (const auto& sockets : {ownSockets, Bitset::filled(static_cast<int>(m_freeCpus.size())) - ownSockets}) {
            for (const int socket : sockets)
                count -= takeGpusNear(socket, need, std::min(count, need.perSocket), share);
        }
    } else {
        // A task's GPUs stay together.
        const auto piece = std::max<std::int64_t>(1, need.perTask);
        for (const int socket : ownSockets)
            count -= takeGpusNear(socket, need, wanted * cpusOn(socket) / cpus / piece * piece, share);
    }
    for (const int socket : ownSockets)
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

SocketsAndGpus::SocketCpus SocketsAndGpus::setAside(const Bitset& sockets, const CpuRules& rules) const
{
    SocketCpus cpus(m_freeCpus.size());
    auto missing = std::max(rules.cpus, rules.mostCpus) - freeCpusOn(sockets);
    const int count = static_cast<int>(cpus.size());
    for (int step = 0; step < count; ++step) {
        // A job with GPUs overflows onto the last sockets, and any other starts at the first.
        const int socket = sockets.empty() ? step : count - 1 - step;
        const bool isOwn = sockets.contains(socket);
        cpus[socket] = isOwn ? m_freeCpus[socket] : std::clamp<std::int64_t>(missing, 0, m_freeCpus[socket]);
        missing -= isOwn ? 0 : cpus[socket];
    }
    for (; missing <= -rules.unit; missing += rules.unit) {
        auto& fullest = *std::ranges::max_element(cpus);
        fullest = std::max<std::int64_t>(0, fullest - rules.unit);
    }
    return cpus;
}

void SocketsAndGpus::takeCpus(const Bitset& sockets, const CpuRules& rules, NodeShare& share)
{
    if (m_freeCpus.empty())
        return;
    auto available = setAside(sockets, rules);
    auto missing = rules.cpus;
    const auto take = [&](std::size_t socket, std::int64_t cpus) {
        cpus = std::min({cpus, missing, available[socket]});
        available[socket] -= cpus;
        m_freeCpus[socket] -= cpus;
        addToPart(share, m_deviceUse.size() + socket, cpus);
        missing -= cpus;
    };
    for (std::size_t socket = 0; socket < available.size() && rules.cpusPerTask > 1; ++socket) {
        const auto wholeTasks = available[socket] - available[socket] % rules.cpusPerTask;
        take(socket, dividedRoundingUp(wholeTasks, rules.unit) * rules.unit);
    }
    while (missing > 0 && std::ranges::any_of(available, std::identity())) {
        for (std::size_t socket = 0; socket < available.size(); ++socket)
            take(socket, rules.unit);
    }
}

} // namespace toroid
