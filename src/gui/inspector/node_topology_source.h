// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hwloc/node_topology.h"

namespace toroid {

/// Holds the inputs that determine a node's hardware topology, so that the inspector reloads it only when they change.
struct NodeTopologySource {
    std::shared_ptr<const ClusterConfig> config;
    int node = 0;
    Words modes;

    /// Returns nothing for a midplane, a node that is too large to draw, or a node with one CPU and no hwloc file.
    static std::optional<NodeTopologySource> of(int node, const ClusterState& state);

    /// Reads the topology from the node's hwloc file, which may be slow. If there is no file, or it shows a KNL in
    /// modes other than `modes`, the topology is built from the node's line in slurm.conf.
    [[nodiscard]] NodeTopology topology() const;

    bool operator==(const NodeTopologySource&) const = default;
};

} // namespace toroid
