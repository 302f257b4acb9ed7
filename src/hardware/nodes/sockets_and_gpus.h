// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/gres_needs.h"

namespace toroid {

/// How a job's shards or MPS shares may lie on the GPUs of a node.
struct ShareRules {
    bool maySpanGpus = false;
    bool leastLoadedFirst = false;
    /// If not 0, the job takes exactly this many from each GPU that it uses.
    std::int64_t countOnEachGpu = 0;
};

/// What is free of each GPU and socket of a node that has NodeConfig::gpuDevices, and what one job takes of them.
class SocketsAndGpus {
public:
    /// The node must outlive the object.
    SocketsAndGpus(const NodeConfig& node, const NodeShare& used);

    /// Returns the GRES that are unused but can't be had: GPUs whose shares are in use, and shares of GPUs used whole.
    [[nodiscard]] Counts gresBlockedBySharing() const;
    /// With `needsFreeCpu`, a GPU counts only if one of its sockets has a free CPU.
    [[nodiscard]] std::int64_t freeGpus(const GresNeed& need, bool needsFreeCpu) const;
    /// Returns how many sockets have the need's count for each socket free.
    [[nodiscard]] int socketsWithGpus(const GresNeed& need) const;
    /// Returns the most shares that one job could get.
    [[nodiscard]] std::int64_t freeShares(const GresNeed& need, const ShareRules& rules) const;
    /// Returns the free CPUs of the best `socketCount` sockets that have a free GPU for one of the needs.
    [[nodiscard]] std::int64_t cpusNearGpus(const GresNeeds& needs, std::int64_t socketCount) const;
    /// Returns the fewest sockets that have this many of the needs' GPUs, whether free or not.
    [[nodiscard]] std::int64_t fewestSocketsFor(const GresNeeds& needs, std::int64_t gpus) const;

    /// Takes GPUs from as few sockets as give them and `cpus` CPUs. With `perSocket`, it takes that many from each.
    void takeGpus(const GresNeed& need, std::int64_t count, std::int64_t cpus, NodeShare& share);
    void takeShares(const GresNeed& need, std::int64_t count, const ShareRules& rules, NodeShare& share);
    /// Takes the CPUs in pieces of `cpusAtOnce` from one socket after another, first from those of the job's GPUs.
    void takeCpus(std::int64_t cpus, std::int64_t cpusAtOnce, NodeShare& share);

    /// The sockets of the GPUs that have been taken, and their free CPUs.
    [[nodiscard]] const Bitset& gpuSockets() const { return m_gpuSockets; }
    [[nodiscard]] std::int64_t cpusOnGpuSockets() const;

private:
    void assumeDevicesFor(const NodeShare& used);
    [[nodiscard]] bool isFree(std::size_t device, const GresNeed& need) const;
    [[nodiscard]] bool isNear(std::size_t device, int socket) const;
    [[nodiscard]] std::int64_t freeGpusNear(int socket, const GresNeed& need) const;
    [[nodiscard]] std::int64_t freeSharesOf(std::size_t device, const GresNeed& need) const;
    [[nodiscard]] absl::InlinedVector<int, 8> socketsFor(const GresNeed& need, std::int64_t count,
                                                         std::int64_t cpus) const;
    std::int64_t takeGpusNear(int socket, const GresNeed& need, std::int64_t count, NodeShare& share);

    const NodeConfig& m_node;
    /// For each device, as in NodeShare::parts.
    absl::InlinedVector<int, 16> m_deviceUse;
    /// For each socket. Empty if no GPU is bound to sockets.
    absl::InlinedVector<int, 8> m_freeCpus;
    Bitset m_gpuSockets;
};

} // namespace toroid
