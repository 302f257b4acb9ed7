// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/machine/step_manager.h"

namespace toroid {

/// A Holding is what one step holds of one adapter.
struct Holding {
    JobStep holder;
    const AdapterAllocation* adapterAllocation = nullptr;
};

struct AdapterUse {
    int node = 0;
    const Adapter* adapter = nullptr;
    /// The oldest step comes first.
    std::vector<Holding> holdings;

    /// Counts what is held of one resource, such as `&AdapterAllocation::windows`.
    [[nodiscard]] int held(Bitset AdapterAllocation::* resource) const;
};

struct StepWait {
    JobStep waiter;
    /// Says in words what the step lacks. `holders` are the jobs that hold those resources.
    std::string shortage;
    std::vector<JobId> holders;
};

// The results of these functions point into the state.

/// Returns the use of every adapter, in node order.
std::vector<AdapterUse> adapterUses(const ClusterState& state);
/// Returns the steps that wait for switch resources, oldest first.
std::vector<StepWait> stepWaits(const ClusterState& state);

} // namespace toroid
