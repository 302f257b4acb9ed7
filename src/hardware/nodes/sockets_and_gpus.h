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

/// How a job's CPUs lie on the sockets of a node.
struct CpuRules {
    std::int64_t cpus = 0;
    /// The most that the job could have used of the node. So many are set aside, evenly over the sockets, and the
    /// job's are picked among them.
    std::int64_t mostCpus = 0;
    /// Whole tasks of this many CPUs fill one socket after another. The rest go round the sockets, a unit at a time.
    std::int64_t cpusPerTask = 1;
    int unit = 1;
};

/// The sockets that a job needs for its GPUs, and what is free on them.
struct GpuSockets {
    Bitset sockets;
    std::int64_t gpus = 0;
    std::int64_t cpus = 0;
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
    [[nodiscard]] int socketsWithGpus(const GresNeed& need, bool needsFreeCpu) const;
    [[nodiscard]] int socketsWithFreeCpus() const;
    /// Returns the most shares that one job could get.
    [[nodiscard]] std::int64_t freeShares(const GresNeed& need, const ShareRules& rules) const;
    /// Goes through the sockets, from the one with the most free CPUs, until they have `wantedGpus`. A socket gives
    /// only the GPUs for which it has `cpusPerGpu` CPUs, and with `needsFreeCpu` none if it is full.
    [[nodiscard]] GpuSockets socketsFor(const GresNeeds& needs, std::int64_t wantedGpus, bool needsFreeCpu,
                                        std::int64_t cpusPerGpu) const;
    /// Returns the socket with the most free GPUs, of equal ones the last.
    [[nodiscard]] GpuSockets bestSingleSocket(const GresNeeds& needs) const;

    /// Takes CPUs from `sockets`, and from others only if those have too few. It does nothing if no GPU is bound.
    void takeCpus(const Bitset& sockets, const CpuRules& rules, NodeShare& share);
    /// Takes GPUs from the sockets of the share's CPUs as far as possible, in proportion to those CPUs.
    void takeGpus(const GresNeed& need, std::int64_t count, NodeShare& share);
    void takeShares(const GresNeed& need, std::int64_t count, const ShareRules& rules, NodeShare& share);

private:
    using SocketCpus = absl::InlinedVector<std::int64_t, 8>;

    void assumeDevicesFor(const NodeShare& used);
    [[nodiscard]] bool isFree(std::size_t device, const GresNeed& need) const;
    [[nodiscard]] bool isNear(std::size_t device, int socket) const;
    [[nodiscard]] std::int64_t freeGpusNear(int socket, const GresNeed& need) const;
    [[nodiscard]] Bitset freeDevicesNear(int socket, const GresNeeds& needs) const;
    [[nodiscard]] Bitset socketsOf(const Bitset& devices) const;
    [[nodiscard]] std::int64_t freeCpusOn(const Bitset& sockets) const;
    [[nodiscard]] std::int64_t freeSharesOf(std::size_t device, const GresNeed& need) const;
    [[nodiscard]] SocketCpus setAside(const Bitset& sockets, const CpuRules& rules) const;
    std::int64_t takeGpusNear(int socket, const GresNeed& need, std::int64_t count, NodeShare& share);

    const NodeConfig& m_node;
    /// For each device, as in NodeShare::parts.
    absl::InlinedVector<int, 16> m_deviceUse;
    /// For each socket. Empty if no GPU is bound to sockets.
    SocketCpus m_freeCpus;
};

} // namespace toroid
