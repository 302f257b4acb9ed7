// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The nodes of a host list, in its order.
Result<std::vector<int>> orderedNodes(std::string_view hostList, const NodeTable& nodes);

/// Refuses a name that the topology has already, and a node that is in it already.
Result<> addDomain(Topology& topology, Domain domain, const NodeTable& nodes);

/// Checks the sizes. Without any, they double from that of the smallest block.
Result<> settleBlockSizes(Topology& topology);

/// The topology.conf of topology/block.
Topology readBlockLines(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                        Diagnostics& diagnostics);

/// `lines` has that of each partition.
void checkPartitionTopologies(const ClusterConfig& config, const std::vector<Location>& lines,
                              Diagnostics& diagnostics);

} // namespace toroid
