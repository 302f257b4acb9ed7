// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "cluster/node.h"

#include <limits>

namespace toroid {

enum class PartitionState : std::uint8_t { Up = 0, Down = 1, Drain = 2, Inactive = 3 };

constexpr auto partitionStates = std::to_array<Keyword<PartitionState>>({
    {PartitionState::Up, "UP"},
    {PartitionState::Down, "DOWN"},
    {PartitionState::Drain, "DRAIN"},
    {PartitionState::Inactive, "INACTIVE"},
});

constexpr int anyNodeCount = std::numeric_limits<int>::max();

struct Partition {
    std::string name;
    Bitset nodes;
    PartitionState state = PartitionState::Up;
    bool isDefault = false;
    bool hidden = false;
    Seconds maxTime = unlimited;
    std::optional<Seconds> defaultTime;
    /// These two count compute nodes.
    int minNodes = 0;
    int maxNodes = anyNodeCount;
    int priorityTier = 1;

    [[nodiscard]] bool acceptsJobs() const { return state == PartitionState::Up || state == PartitionState::Down; }
};

/// The settings on one `PartitionName=` line, of slurm.conf or of scontrol.
struct PartitionSettings {
    std::optional<std::string> nodes;
    std::optional<PartitionState> state;
    std::optional<bool> isDefault;
    std::optional<bool> hidden;
    std::optional<Seconds> maxTime;
    std::optional<Seconds> defaultTime;
    std::optional<int> minNodes;
    std::optional<int> maxNodes;
    std::optional<int> priorityTier;

    /// Fails only on the node list.
    [[nodiscard]] Result<Partition> appliedTo(Partition partition, const NodeTable& nodeTable) const;
};

/// Adds the partition or replaces its namesake. A new default takes over from the old one.
void putPartition(std::vector<Partition>& partitions, Partition partition);

} // namespace toroid
