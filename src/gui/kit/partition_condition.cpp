// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/partition_condition.h"

#include "gui/session/theme.h"

namespace toroid {

PartitionUse PartitionUse::of(const Partition& partition, const ClusterState& state)
{
    const auto isInPartition = [&](JobId id) { return state.job(id).isIn(partition.name); };
    PartitionUse use{.running = static_cast<int>(std::ranges::count_if(state.index.running, isInPartition)),
                     .waiting = static_cast<int>(std::ranges::count_if(state.index.queue, isInPartition))};
    for (const int node : partition.nodes) {
        use.cpus += state.config->nodes[node].cpus;
        use.busyCpus += state.usedOn(node).cpus;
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
