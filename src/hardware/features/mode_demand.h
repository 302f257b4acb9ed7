// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// What the waiting jobs want of one combination of modes.
struct ModeDemand {
    int jobs = 0;
    /// A job that shares its nodes counts as the fraction of a node that it would fill.
    double nodes = 0;
};

/// Adds up the waiting jobs by the modes that their constraints require. It caches each parsed constraint, so use one
/// counter for a series of states.
class ModeDemandCounter {
public:
    /// Leaves out the jobs that wait for something other than nodes, such as a hold, a dependency or a limit.
    [[nodiscard]] std::map<Words, ModeDemand> count(const ClusterState& state);

private:
    /// A part of a constraint that applies to some of the job's nodes.
    struct Requirement {
        Words modes;
        /// The node count in a constraint such as `flat*2`. Without one, this applies to the job's remaining nodes.
        std::optional<int> nodeCount;
        /// The total CPUs, memory and GRES of all nodes that could meet the requirement.
        JobSize capacity;
    };

    const std::vector<Requirement>& requirementsOf(const std::string& constraint);

    std::shared_ptr<const ClusterConfig> m_config;
    std::map<std::string, std::vector<Requirement>> m_requirementsByConstraint;
};

} // namespace toroid
