// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// What has just happened.
enum class Trigger : std::uint8_t {
    JobSubmitted,
    JobEnded,
    /// Anything else, after which no job's reason to wait can be trusted.
    OtherChange,
    /// One of the state's pass timers is due.
    Timer,
};

/// Decides what starts now. All that it knows and remembers is in the state, so the same state and trigger always
/// give the same facts.
Facts schedule(const ClusterState& state, const Hardware& hardware, Trigger trigger);

} // namespace toroid
