// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// The mode groups, with only the modes that some node offers. A group that is left without any stays in its place.
std::vector<ModeGroup> offeredModes(const ClusterConfig& config);

/// How many nodes are in which modes, and how many the waiting jobs want. A booting node counts for the modes that it
/// is getting.
class ModeCensus {
public:
    /// A mode of the group, or without one, any.
    struct Choice {
        const ModeGroup* group = nullptr;
        std::string mode;
    };

    struct Count {
        Bitset nodes;
        int idleNodes = 0;
        int waitingJobs = 0;
        std::int64_t wantedNodes = 0;
    };

    explicit ModeCensus(const ClusterState& state);

    /// All nodes supply "any", but only the jobs that name no mode of the group demand it.
    [[nodiscard]] Count count(const std::vector<Choice>& choices) const;

private:
    struct Demand {
        Words modes;
        int jobs = 0;
        std::int64_t nodes = 0;
    };

    std::vector<NodeModes> m_supply;
    Bitset m_taken;
    /// By constraint.
    std::map<std::string, Demand> m_demand;
};

} // namespace toroid
