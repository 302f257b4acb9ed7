// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "cluster/cluster_state.h"

#include <list>

namespace toroid {

/// Carries out the state's boots and power-downs on real nodes, each on a thread of its own. It does nothing unless
/// ExecutionConfig::drivesModes. All calls come from one thread.
class ModeRunner {
public:
    ModeRunner();
    ModeRunner(const ModeRunner&) = delete;
    ModeRunner& operator=(const ModeRunner&) = delete;
    ~ModeRunner();

    /// Reads the nodes' modes, and blocks meanwhile. It comes before the scheduler sees the state: boots that are under
    /// way are an earlier server's, and are only read back.
    Facts start(const ClusterState& state);
    /// Begins what the state newly asks for. The state must be committed, so that no crash can have a node rebooted
    /// twice.
    void follow(const ClusterState& state);
    /// What has ended, and isn't in the state yet.
    Facts news(const ClusterState& state);

    /// Readable when one of those two has something new to do.
    [[nodiscard]] int descriptor() const { return m_bell.number(); }
    [[nodiscard]] bool isIdle() const;

private:
    struct Work;

    void begin(const Boot& boot, bool isResumed, const ClusterState& state);
    void powerOff(const Bitset& nodes, const ClusterState& state);
    [[nodiscard]] Bitset changing(const ClusterState& state) const;

    Descriptor m_bell;
    Bitset m_poweredDown;
    std::list<Work> m_works;
};

} // namespace toroid
