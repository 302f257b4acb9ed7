// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>

namespace toroid {

/// Counts of a partition's resources and jobs, for the table and the inspector.
struct PartitionUse {
    std::int64_t cpus = 0;
    /// This includes the CPUs that other partitions' jobs use on these nodes.
    std::int64_t busyCpus = 0;
    std::int64_t memoryMb = 0;
    std::int64_t busyMemoryMb = 0;
    std::int64_t gpus = 0;
    std::int64_t busyGpus = 0;
    int running = 0;
    int waiting = 0;

    static PartitionUse of(const Partition& partition, const ClusterState& state);
};

QColor partitionColour(PartitionState state);

} // namespace toroid
