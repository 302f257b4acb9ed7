// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hwloc/node_topology.h"

namespace toroid {

/// All that decides what the inside of a node looks like.
struct NodeInside {
    std::shared_ptr<const ClusterConfig> config;
    int node = 0;
    Words modes;

    /// Nothing for a midplane, or a node of which too little is known to draw it.
    static std::optional<NodeInside> of(int node, const ClusterState& state);

    /// From the node's hwloc file, unless that shows a KNL in other modes, and else from its line in slurm.conf.
    /// It may have to parse the file.
    [[nodiscard]] NodeTopology topology() const;

    bool operator==(const NodeInside&) const = default;
};

} // namespace toroid
