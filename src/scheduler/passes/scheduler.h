// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

#include <functional>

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

/// What a call of schedule() did, for sdiag.
struct PassReport {
    enum class Kind : std::uint8_t { None, Main, Backfill };

    Kind kind = Kind::None;
    int jobsTested = 0;
};

/// Decides what starts now. All that it knows and remembers is in the state, so the same state and trigger always
/// give the same facts.
Facts schedule(const ClusterState& state, const Hardware& hardware, Trigger trigger, PassReport* report = nullptr);

/// What follows from the state without a decision: dependencies that are met, reservations that are over, suspended
/// jobs and waiting steps that can go on, priorities that are due. Applying the facts may make more follow.
Facts automaticChanges(const ClusterState& state, const Hardware& hardware);

/// All that the scheduler does about a trigger: upkeep and passes, until nothing more follows. `pass` is to call
/// schedule(), and `happen` is to apply a fact to `state`.
void react(const ClusterState& state, const Hardware& hardware, Trigger trigger,
           const std::function<Facts(Trigger)>& pass, const std::function<void(Fact&&)>& happen);

} // namespace toroid
