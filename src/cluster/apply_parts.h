// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// The parts of apply() that are defined in apply_boots.cpp, apply_layouts.cpp and apply_power.cpp.
namespace toroid {

/// Applies the facts about the nodes' modes, boots and power saving.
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
    void operator()(const PowerDownRequested& fact) const;

private:
    ClusterState& m_state;
};

/// Carries the nodes' modes and boots over to the state's new configuration. `oldConfig` is null at the start of a
/// history.
void reconfigureNodeActivity(ClusterState& state, const ClusterConfig* oldConfig);

/// Restarts the idle time after which power saving turns these nodes off.
void markNodesLastBusy(ClusterState& state, const Bitset& nodes, Time time);

/// Starts the epilog of a job that has just ended, and the idle time of its nodes.
void releaseNodesOf(const Job& job, ClusterState& state);

/// Frees the nodes whose epilog is over, or that have finished powering down.
void endHoldsOnNodes(ClusterState& state);

/// Frees the booted nodes that were held for a job whose boot partly failed.
void freeNodesKeptForJob(ClusterState& state, JobId job);

/// Writes the new values to the layout, and records them in ClusterState::layoutEdits.
void applyLayoutChange(ClusterState& state, const LayoutChanged& fact);

/// Builds the state's layouts and power model from the configuration and ClusterState::layoutEdits.
void rebuildLayouts(ClusterState& state);

/// Reads the power model from the power layout.
void updatePowerModel(ClusterState& state);

/// Recalculates what the nodes draw without jobs, after some went down, came up or were powered down.
void updateIdlePower(ClusterState& state);

/// Recalculates the watts of running and suspended jobs, after the power model changed.
void updateJobPower(ClusterState& state);

/// Copies the cluster's total watts and the power cap into ClusterState::Index::load.
void updateLoadPower(ClusterState& state);

} // namespace toroid
