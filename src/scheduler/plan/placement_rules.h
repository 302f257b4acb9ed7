// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

// The rules of a partition and of a job's options that say which nodes the job gets. demandOf() applies them.
namespace toroid {

/// Lets a demand, which has been narrowed to its constraint, try the nodes of `--prefer` first.
void addPreferredFeatures(Demand& demand, const Partition& partition, const ClusterConfig& config);

NodeOrder nodeOrderFor(const Demand& demand, const Partition& partition, const ClusterConfig& config);

/// Returns whether `--nodelist` names more nodes than the job may have. It then gets some of them, and no others.
bool choosesAmongListedNodes(const JobRequest& request, const Bitset& listedNodes, const ClusterConfig& config);

} // namespace toroid
