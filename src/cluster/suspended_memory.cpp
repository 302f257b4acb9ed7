// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/suspended_memory.h"

#include "slurmtext/resource_values.h"

namespace toroid {

Resources heldWhileSuspended(const Job& job, const ClusterConfig& config)
{
    return job.waitsForTimeSlice ? job.allocation.resources : keptWithoutCpus(job, config);
}

Resources keptWithoutCpus(const Job& job, const ClusterConfig& config)
{
    const auto& resources = job.allocation.resources;
    const bool keepsMemory = config.execution.isReal && config.select.tracksMemory;
    Resources held{.licences = resources.licences};
    if (!keepsMemory && resources.shares.empty())
        return held;
    for (const int node : resources.nodes) {
        const auto* share = resources.shareOf(node);
        NodeShare kept{.node = node};
        if (keepsMemory)
            kept.memoryMb = share != nullptr ? share->memoryMb : job.size().memoryMb / job.size().nodes;
        if (share != nullptr && !share->gres.empty()) {
            kept.gres = share->gres;
            // The parts after the devices are the CPUs of each socket.
            kept.parts = share->parts;
            kept.parts.resize(std::min(kept.parts.size(), config.nodes[node].gpuDevices.size()));
            while (!kept.parts.empty() && kept.parts.back() == 0)
                kept.parts.pop_back();
        }
        if (kept.memoryMb > 0 || !kept.gres.empty()) {
            held.nodes.insert(node);
            held.shares.push_back(std::move(kept));
        }
    }
    return held;
}

bool keepsGresOfWholeNodesFrom(const JobRequest& request, const Job& holder)
{
    if (!holder.allocation.resources.shares.empty())
        return false;
    return std::ranges::any_of(holder.size().gres.items, [&](const Count& held) {
        const auto isWanted = [&](const GresRequest& wanted) {
            return wanted.count > 0
                   && (wanted.name == gresKind(held.name) || (isSharedGres(wanted.name) && isGpu(held.name)));
        };
        // --exclusive takes all of a node's GRES.
        return request.exclusive || (request.tasksPerGpu > 0 && isGpu(held.name))
               || std::ranges::any_of(request.gres, isWanted);
    });
}

} // namespace toroid
