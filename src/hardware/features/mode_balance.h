// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/features/mode_demand.h"

namespace toroid {

/// Compares the nodes in one combination of modes with the nodes that the waiting jobs want in that combination.
struct ModeBalance {
    /// Empty for the nodes that offer modes but have none active.
    Words modes;
    /// The nodes that have all of these modes, or are booting into them.
    Bitset nodes;
    /// How many of `nodes` are neither down nor drained, and how many of those have no job and aren't booting.
    int nodesInService = 0;
    int idleNodes = 0;
    /// What `nodesInService` will be once the requested reboots are done.
    int nodesAfterReboots = 0;
    ModeDemand demand;
    /// How many nodes the queue wants in these modes. If it also wants conflicting modes, such as cache beside flat,
    /// and there aren't enough nodes for both, the nodes are divided in proportion to the demands. Otherwise a long
    /// queue would make every mode short.
    int nodesNeeded = 0;

    [[nodiscard]] bool isShort() const { return nodesInService < nodesNeeded; }
};

/// Returns the nodes that offer any mode, grouped by the modes that they have or are booting into.
std::vector<NodeModes> nodesByModes(const ClusterState& state);

/// Returns a balance for each combination of modes that a node has or a waiting job wants, sorted by the modes.
std::vector<ModeBalance> modeBalances(const ClusterState& state);

/// Returns the balances that are short. The one whose demand exceeds its nodes in service by most comes first.
std::vector<ModeBalance> modeShortages(std::vector<ModeBalance> balances);

/// Chooses the nodes whose reboot would end a shortage, or as many as other modes can spare without becoming short.
/// Idle nodes come first, and then those whose jobs reach their time limits soonest.
Bitset nodesToRebootFor(const ModeBalance& shortage, const std::vector<ModeBalance>& balances,
                        const ClusterState& state);

} // namespace toroid
