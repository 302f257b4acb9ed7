// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// The part of apply() for the nodes' modes and boots, for layouts and for power.
class FacilityApplier {
public:
    explicit FacilityApplier(ClusterState& state)
        : m_state(state)
    {
    }

    void operator()(const ModesChanged& fact) const;
    void operator()(const BootStarted& fact) const;
    void operator()(const BootReported& fact) const;
    void operator()(const BootEnded& fact) const;
    void operator()(const RebootRequested& fact) const;
    void operator()(const RebootCancelled& fact) const;
    void operator()(const NodesKept& fact) const;
    void operator()(const NodesPoweredDown& fact) const;
    void operator()(const LayoutChanged& fact) const;
    void operator()(const PowerCapChanged& fact) const;

    /// `earlier` is null at the beginning of a history.
    void adoptConfig(const ClusterConfig* earlier) const;
    void noteUse(const Bitset& nodes) const;
    void releaseKeptNodes(JobId job) const;
    /// Makes the layouts and the power model from the configuration and the edits.
    void rebuild() const;
    void measureRestingPower() const;
    /// Brings the load's watts up to date.
    void measurePower() const;
    /// Gives the jobs under way the watts that the present model says they draw.
    void repriceJobs() const;

private:
    void readPowerModel() const;

    ClusterState& m_state;
};

} // namespace toroid
