// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <functional>

namespace toroid {

class SchedulerTables;

/// A Trigger is the kind of event that makes the scheduler run.
enum class Trigger : std::uint8_t {
    JobSubmitted,
    JobEnded,
    /// After any other change, every job's wait reason must be worked out again.
    OtherChange,
    /// One of the state's pass timers is due.
    Timer,
};

/// A PassReport holds the statistics of one call of schedule(), for sdiag.
struct PassReport {
    enum class Kind : std::uint8_t { None, Main, Backfill };

    Kind kind = Kind::None;
    int jobsTested = 0;
    int jobsSkipped = 0;
};

/// Decides which jobs start now. The scheduler keeps all its memory in the state, so the same state and trigger always
/// give the same facts.
Facts schedule(SchedulerTables& tables, Trigger trigger, PassReport* report = nullptr);

/// Returns the changes that need no scheduling decision: dependencies that are met, reservations that are over, boots
/// that end, missed deadlines, components that follow their heterogeneous job, suspended jobs and waiting steps that
/// can go on, time slices, and priorities that are due. Applying them may cause more.
Facts automaticChanges(SchedulerTables& tables);

/// Handles a trigger by alternating automaticChanges() and passes until nothing more changes. `runPass` must call
/// schedule(), and `applyFact` must apply a fact through the tables.
void scheduleUntilStable(SchedulerTables& tables, Trigger trigger, const std::function<Facts(Trigger)>& runPass,
                         const std::function<void(Fact&&)>& applyFact);

} // namespace toroid
