// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/gres_needs.h"
#include "cluster/tracked_resources.h"
#include "hardware/hardware.h"

namespace toroid {

struct CpuRules;

/// Returns whether the node has room for exactly this share beside the used one, without oversubscription.
bool fitsBeside(const NodeShare& share, const NodeShare& used, const NodeConfig& node, const SelectConfig& select);

/// Works out how much of a job fits on one node, and what the job then takes of it.
class NodeFit {
public:
    struct Room {
        /// The number of tasks that fit. 0 means that the job can't use the node at all.
        std::int64_t tasks = 0;
        /// How much the node can give of the GRES that the job requests for all its nodes together, as with `--gpus`.
        std::int64_t jobGres = 0;
    };
    /// One amount for each of needs().
    using GresAmounts = absl::InlinedVector<std::int64_t, 2>;

    NodeFit(const JobRequest& request, const NodeSharingRules& use, const SelectConfig& select);

    [[nodiscard]] Room roomOn(const NodeConfig& node, const NodeShare& used) const;

    /// Returns the share of the node that the tasks and job-wide GRES in `allotment` use. The node number comes from
    /// `used`.
    [[nodiscard]] NodeShare shareOn(const NodeConfig& node, const NodeShare& used, Room allotment) const;
    /// The same, with the amount of each GRES spelled out.
    [[nodiscard]] NodeShare shareWith(const NodeConfig& node, const NodeShare& used, std::int64_t tasks,
                                      const GresAmounts& amounts) const;

    /// Returns how many tasks fit on the CPUs that the job gets of the node even if it has only one task there.
    [[nodiscard]] std::int64_t tasksOnFewestCpus(const NodeConfig& node) const;

    /// Each need has only the count that decides placement: for each node, else for each socket, else for each task,
    /// else for the job.
    [[nodiscard]] const GresNeeds& needs() const { return m_needs; }
    [[nodiscard]] GresAmounts freeGres(const NodeConfig& node, const NodeShare& used) const;
    [[nodiscard]] std::int64_t jobGresWanted() const { return m_jobGres; }
    /// Returns how many of the job's GPUs the node could give beside free CPUs. Nodes with more are preferred.
    [[nodiscard]] int gpusOnOffer(const NodeConfig& node, const NodeShare& used) const;
    /// Returns how much of a GRES each of the job's nodes must have free.
    [[nodiscard]] static std::int64_t minOnEachNode(const GresNeed& need)
    {
        return std::max<std::int64_t>({1, need.perNode, need.perSocket, need.perTask});
    }

private:
    /// What the job could have of a node, if it needed no GRES.
    struct Free {
        std::int64_t cpus = 0;
        std::int64_t memoryMb = 0;
    };

    /// The GPUs that a node could give the job, and the CPUs that go with them.
    struct GpuOffer {
        std::int64_t gpus = 0;
        std::int64_t cpus = 0;
        Bitset sockets;
    };

    /// Returns how many CPUs are allocated together: one, a core's or a socket's.
    [[nodiscard]] int cpuUnit(const NodeConfig& node) const;
    [[nodiscard]] int usedThreads(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t withIdleThreads(const NodeConfig& node, std::int64_t cpus) const;
    [[nodiscard]] std::int64_t cpusPerTask(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t cpusForGpus(const NodeConfig& node, std::int64_t gpus) const;
    [[nodiscard]] std::int64_t cpusFor(const NodeConfig& node, std::int64_t tasks, std::int64_t gpus) const;
    [[nodiscard]] std::int64_t tasksOn(const NodeConfig& node, std::int64_t cpus) const;
    [[nodiscard]] int usableCpus(const NodeConfig& node) const;
    [[nodiscard]] Free freeOn(const NodeConfig& node, const NodeShare& used) const;
    [[nodiscard]] std::int64_t memoryFor(const NodeConfig& node, std::int64_t cpus, std::int64_t gpus) const;

    // These are defined in node_fit_gres.cpp.
    void readGresNeeds();
    [[nodiscard]] Room roomWithGres(const NodeConfig& node, const NodeShare& used, Free free) const;
    [[nodiscard]] GpuOffer gpuOffer(const NodeConfig& node, const NodeShare& used, Free free) const;
    [[nodiscard]] Room roomBeside(const GpuOffer& offer, const NodeConfig& node) const;
    [[nodiscard]] bool staysOnGpuSockets(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t cpusBesideEachGpu(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t gpusOnEachSocket(const GresNeed& need, const NodeConfig& node,
                                                const CpuRules& cpus) const;
    [[nodiscard]] std::int64_t mostGpusFor(std::int64_t tasks, const GpuOffer& offer) const;
    void addCpusAndGres(const NodeConfig& node, const NodeShare& used, std::int64_t tasks, GresAmounts amounts,
                        NodeShare& share) const;

    const JobRequest& m_request;
    const NodeSharingRules& m_use;
    const SelectConfig& m_select;
    /// Each of the job's nodes must hold this many tasks.
    std::int64_t m_fewestTasks;
    GresNeeds m_needs;
    /// The sums over the needs. Only GPUs can be counted over the whole job.
    std::int64_t m_jobGres = 0;
    std::int64_t m_gpusPerNode = 0;
    std::int64_t m_gpusPerSocket = 0;
    std::int64_t m_gpusPerTask = 0;
    int m_jobGresKinds = 0;
};

} // namespace toroid
