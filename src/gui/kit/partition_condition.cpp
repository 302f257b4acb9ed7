// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/partition_condition.h"

#include "cluster/tracked_resources.h"
#include "gui/session/theme.h"

namespace toroid {

PartitionUse PartitionUse::of(const Partition& partition, const ClusterState& state)
{
    const auto isInPartition = [&](JobId id) { return state.job(id).isIn(partition.name); };
    PartitionUse use{.running = static_cast<int>(std::ranges::count_if(state.index.running, isInPartition)),
                     .waiting = static_cast<int>(std::ranges::count_if(state.index.queue, isInPartition))};
    for (const int node : partition.nodes) {
        const auto& config = state.config->nodes[node];
        const auto used = state.usedOn(node);
        use.cpus += config.cpus;
        use.busyCpus += used.cpus;
        use.memoryMb += config.memoryMb;
        use.busyMemoryMb += used.memoryMb;
        use.gpus += gpuCountIn(config.gres);
        use.busyGpus += gpuCountIn(used.gres);
    }
    return use;
}

QColor partitionColour(PartitionState state)
{
    const auto& theme = Theme::instance();
    switch (state) {
    case PartitionState::Up: return theme.success();
    case PartitionState::Down: return theme.danger();
    case PartitionState::Drain: return theme.warning();
    default: return theme.mutedText();
    }
}

} // namespace toroid
