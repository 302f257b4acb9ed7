// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "cluster/cluster_state.h"

#include <list>

namespace toroid {

/// Carries out the state's boots and power-downs on real nodes, each on its own thread. It does nothing unless
/// ExecutionConfig::drivesModes is set. All calls must come from one thread.
class ModeRunner {
public:
    ModeRunner();
    ModeRunner(const ModeRunner&) = delete;
    ModeRunner& operator=(const ModeRunner&) = delete;
    ~ModeRunner();

    /// Reads the nodes' modes, and blocks until it has. Call it before the scheduler runs: boots in progress then
    /// belong to an earlier server, so they are only polled and not begun again.
    Facts start(const ClusterState& state);
    /// Begins the boots and power-downs that are new in the state. The state must be committed, so that a crash can't
    /// make a node reboot twice.
    void reconcile(const ClusterState& state);
    /// Returns the results of finished boots and power-downs that aren't in the state yet.
    Facts collectChanges(const ClusterState& state);

    /// Becomes readable when reconcile() or collectChanges() has something to do.
    [[nodiscard]] int descriptor() const { return m_wakeEvent.number(); }
    [[nodiscard]] bool isIdle() const;

private:
    struct Operation;

    void begin(const Boot& boot, bool isResumed, const ClusterState& state);
    void powerOff(const Bitset& nodes, const ClusterState& state);
    [[nodiscard]] Bitset nodesBeingChanged(const ClusterState& state) const;

    Descriptor m_wakeEvent;
    /// Those of the state's powered-down nodes whose power-down has been begun.
    Bitset m_poweredDown;
    std::list<Operation> m_operations;
};

} // namespace toroid
