// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/machine/step_manager.h"

namespace toroid {

/// What one step has of one adapter.
struct Holding {
    JobStep holder;
    const NetworkGrant* grant = nullptr;
};

struct AdapterUse {
    int node = 0;
    const Adapter* adapter = nullptr;
    /// Oldest first.
    std::vector<Holding> holdings;

    /// How many are held of `&NetworkGrant::windows` or the like.
    [[nodiscard]] int held(Bitset NetworkGrant::* what) const;
};

struct StepWait {
    JobStep waiter;
    std::string shortage;
    std::vector<JobId> holders;
};

// What these give points into the state.

/// Every adapter, by node.
std::vector<AdapterUse> adapterUses(const ClusterState& state);
/// Oldest first.
std::vector<StepWait> stepWaits(const ClusterState& state);

} // namespace toroid
