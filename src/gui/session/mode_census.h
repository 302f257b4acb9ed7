// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Returns the mode groups without the modes that no node offers. Empty groups stay, so that indexes still match the
/// configuration.
std::vector<ModeGroup> offeredModes(const ClusterConfig& config);

/// Counts the nodes in each mode, and the nodes that pending jobs request in it. A booting node counts for the modes
/// that it is booting into.
class ModeCensus {
public:
    /// Selects one mode of a group. An empty `mode` means "any mode".
    struct Choice {
        const ModeGroup* group = nullptr;
        std::string mode;
    };

    struct Count {
        Bitset nodes;
        int idleNodes = 0;
        int waitingJobs = 0;
        std::int64_t requestedNodeCount = 0;
    };

    explicit ModeCensus(const ClusterState& state);

    /// Counts what matches all the choices. "Any mode" matches nodes in any mode of the group, but only the jobs that
    /// request none of its modes.
    [[nodiscard]] Count count(const std::vector<Choice>& choices) const;

private:
    struct Demand {
        Words modes;
        int jobs = 0;
        std::int64_t nodes = 0;
    };

    std::vector<NodeModes> m_nodesByMode;
    Bitset m_nonIdleNodes;
    /// The key is the jobs' --constraint text.
    std::map<std::string, Demand> m_demand;
};

} // namespace toroid
