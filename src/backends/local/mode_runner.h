// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <functional>
#include <list>

namespace toroid {

/// Carries out the state's boots and power-downs on real nodes, each on a thread of its own. It does nothing unless
/// ExecutionConfig::drivesModes. All calls come from one thread.
class ModeRunner {
public:
    /// `wake` is called from another thread when tend() has something new to do.
    explicit ModeRunner(std::function<void()> wake);
    ModeRunner(const ModeRunner&) = delete;
    ModeRunner& operator=(const ModeRunner&) = delete;
    ~ModeRunner();

    /// Reads the nodes' modes, and blocks meanwhile. It comes before the scheduler sees the state: boots that are under
    /// way are an earlier server's, and are only read back.
    Facts start(const ClusterState& state);
    /// Begins what the state newly asks for, and tells what has ended. Call it only with a state that is committed, so
    /// that no crash can have a node rebooted twice.
    Facts tend(const ClusterState& state);

private:
    struct Work;

    void begin(const Boot& boot, bool isResumed, const ClusterState& state);
    void powerOff(const Bitset& nodes, const ClusterState& state);
    [[nodiscard]] Bitset changing(const ClusterState& state) const;

    std::function<void()> m_wake;
    Bitset m_poweredDown;
    std::list<Work> m_works;
};

} // namespace toroid
