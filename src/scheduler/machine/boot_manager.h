// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// Tells placement what modes the nodes are in, and boots those that a job needs. It follows its own facts in a copy
/// of the nodes' activity, so that one start in a pass can build on another.
class BootManager {
public:
    BootManager(const ClusterState& state, const Hardware& hardware);

    /// Whether no node is booting, asleep, or spoken for, so that free nodes can be counted.
    [[nodiscard]] bool isQuiet() const;
    /// What holds for as long as one can see: the modes, and whether the job's user may change them.
    void describe(Demand& demand) const;
    /// What holds for a start at that time.
    void restrict(Demand& demand, const Job& job, Time start) const;

    /// Begins the boots of a placement, and puts the wait for them in its overhead.
    void prepare(Allocation& allocation, const Job& job, Facts& facts);

private:
    const ClusterState& m_state;
    const Hardware& m_hardware;
    NodeActivity m_activity;
    std::vector<NodeModes> m_modesAhead;
    Bitset m_pinned;
};

/// Whether AllowUserBoot lets the user have nodes rebooted. Without a node features plugin, only administrators may.
bool mayRebootNodes(const Actor& user, const ClusterConfig& config);

/// Boots that are due to end, requested reboots of nodes that are idle now, and nodes that have been idle too long.
void tendNodes(const ClusterState& state, const Hardware& hardware, Facts& facts);

} // namespace toroid
