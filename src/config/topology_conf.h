// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// Reads a topology.conf for topology/tree. Returns the switches in the order of their lines, each with its level and
/// all the nodes below it.
std::vector<Switch> readTopologyConf(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                                     Diagnostics& diagnostics);

/// Returns the nodes of a host list, in the list's order.
Result<std::vector<int>> orderedNodes(std::string_view hostList, const NodeTable& nodes);
/// Like orderedNodes(), but it only warns of hosts that slurm.conf doesn't define, as Slurm does.
Result<std::vector<int>> nodesOfBlock(std::string_view hostList, const NodeTable& nodes, const Location& where,
                                      Diagnostics& diagnostics);

/// Adds a block, ring or torus to the topology. Refuses it if the topology already has its name or one of its nodes.
Result<> addDomain(Topology& topology, Domain domain, const NodeTable& nodes);

/// Checks the block sizes. If none is given, they start at the size of the smallest block and double from there.
Result<> resolveBlockSizes(Topology& topology);

/// Reads a topology.conf for topology/block.
Topology readBlockTopology(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                           Diagnostics& diagnostics);

/// Checks that each partition's topology exists and covers its nodes. `lines` has each partition's line.
void checkPartitionTopologies(const ClusterConfig& config, const std::vector<Location>& lines,
                              Diagnostics& diagnostics);

} // namespace toroid
