// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/suspended_memory.h"

namespace toroid {

Resources heldWhileSuspended(const Job& job, const ClusterConfig& config)
{
    return job.waitsForTimeSlice ? job.allocation.resources : memoryHeldWhileSuspended(job, config);
}

Resources memoryHeldWhileSuspended(const Job& job, const ClusterConfig& config)
{
    if (!config.execution.isReal || !config.select.tracksMemory)
        return {};
    const auto& resources = job.allocation.resources;
    Resources held;
    for (const int node : resources.nodes) {
        const auto* share = resources.shareOf(node);
        if (const auto memoryMb = share != nullptr ? share->memoryMb : job.size().memoryMb / job.size().nodes;
            memoryMb > 0) {
            held.nodes.insert(node);
            held.shares.push_back({.node = node, .memoryMb = memoryMb});
        }
    }
    return held;
}

} // namespace toroid
