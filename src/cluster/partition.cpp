// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/partition.h"

#include <algorithm>

namespace toroid {

Result<Partition> PartitionSettings::appliedTo(Partition partition, const NodeTable& nodeTable) const
{
    if (nodes)
        partition.nodes = TRY(nodeTable.parse(*nodes));
    if (defaultTime)
        partition.defaultTime = defaultTime;
    partition.state = state.value_or(partition.state);
    partition.isDefault = isDefault.value_or(partition.isDefault);
    partition.hidden = hidden.value_or(partition.hidden);
    partition.maxTime = maxTime.value_or(partition.maxTime);
    partition.minNodes = minNodes.value_or(partition.minNodes);
    partition.maxNodes = maxNodes.value_or(partition.maxNodes);
    partition.priorityTier = priorityTier.value_or(partition.priorityTier);
    return partition;
}

void putPartition(std::vector<Partition>& partitions, Partition partition)
{
    for (auto& other : partitions)
        other.isDefault = other.isDefault && !partition.isDefault;
    if (const auto namesake = std::ranges::find(partitions, partition.name, &Partition::name);
        namesake != partitions.end())
        *namesake = std::move(partition);
    else
        partitions.push_back(std::move(partition));
}

} // namespace toroid
