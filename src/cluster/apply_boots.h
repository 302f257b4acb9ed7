// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// The part of apply() for the nodes' modes, boots and power saving.
class BootApplier {
public:
    explicit BootApplier(ClusterState& state)
        : m_state(state)
    {
    }

    void operator()(const ModesChanged& fact) const;
    void operator()(const BootStarted& fact) const;
    void operator()(const BootReported& fact) const;
    void operator()(const BootEnded& fact) const;
    void operator()(const RebootRequested& fact) const;
    void operator()(const RebootCancelled& fact) const;
    void operator()(const BootedNodesHeld& fact) const;
    void operator()(const NodesPoweredDown& fact) const;

private:
    ClusterState& m_state;
};

/// Carries the nodes' modes and boots over to the state's new configuration. `earlier` is null at the start of a
/// history.
void reconfigureNodeActivity(ClusterState& state, const ClusterConfig* earlier);

/// Restarts the idle time after which power saving turns these nodes off.
void recordNodeUse(ClusterState& state, const Bitset& nodes);

/// Frees the booted nodes that were held for a job whose boot partly failed.
void releaseHeldNodes(ClusterState& state, JobId job);

} // namespace toroid
