// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/machine/block_manager.h"

namespace toroid {

/// Boots the nodes or the block that a starting job needs, and tells placement what is booted. It tracks the boots that
/// it starts, so that a later job in the same pass sees them before the state does.
class BootManager {
public:
    BootManager(const ClusterState& state, const Hardware& hardware);

    /// Returns whether no node is booting, due for a reboot, held or powered down. Only then is a count
    /// of free nodes reliable.
    [[nodiscard]] bool nodeStatesAreStable() const;
    /// Adds to the demand what doesn't depend on the start time: the blocks, the nodes' modes, and whether the job's
    /// user may change them.
    void applyBootState(Demand& demand) const;
    /// Adds to the demand what depends on the start time: which nodes are still booting, or kept for a job.
    void applyStartTime(Demand& demand, const Job& job, Time start) const;

    /// Starts the boots that a placement needs, and adds the wait for them to its overhead. `busy` is what all other
    /// jobs hold. Every call must pass the same `facts`.
    void prepare(Allocation& allocation, const Job& job, const Resources& busy, Facts& facts);

private:
    void bootNodes(Allocation& allocation, const Job& job, Facts& facts);

    const ClusterState& m_state;
    const Hardware& m_hardware;
    /// The state's boots and powered-down nodes, updated with the boots that prepare() starts. Its other members are
    /// empty.
    NodeActivity m_activity;
    std::vector<NodeModes> m_modesAfterBoots;
    /// No job may reboot these nodes, because they have a suspended job or an administrator is rebooting them.
    Bitset m_unrebootableNodes;
    /// This is created when the first job starts in a block.
    std::optional<BlockManager> m_blocks;
};

/// Returns whether AllowUserBoot lets the user reboot nodes. Without a node features plugin, only administrators may.
bool mayRebootNodes(const Actor& user, const ClusterConfig& config);

/// Sets DOWN the idle nodes in service that register too few cores in their present modes. advanceNodeBoots() also does
/// so at the end of each boot; this catches the nodes that start in those modes, are declared to be in them, or are
/// resumed.
void setDownNodesThatLoseCores(const ClusterState& state, Facts& facts);

/// Ends the boots that are due, starts requested reboots of idle nodes, and powers down nodes that have been idle for
/// SuspendTime. `facts` must be empty, because each of these stages waits for a later call if an earlier one adds a
/// fact.
void advanceNodeBoots(const ClusterState& state, const Hardware& hardware, Facts& facts);

} // namespace toroid
