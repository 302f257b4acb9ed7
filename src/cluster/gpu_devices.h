// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"

namespace toroid {

/// A node with more GPUs of one type than this has them only as a count.
constexpr std::int64_t maxListedGpus = 1024;

/// Makes NodeConfig::gpuDevices agree with the node's GRES. `known` has what gres.conf, or the node's earlier list,
/// says of its GPUs. Shares are spread evenly unless those of the known devices add up to the node's count.
void listGpuDevices(NodeConfig& node, std::vector<GpuDevice> known);

/// Returns the `count` cores that Slurm keeps for the system: the last of each socket in turn, from the last socket.
Bitset coresToSpecialise(const NodeConfig& node, int count);

} // namespace toroid
