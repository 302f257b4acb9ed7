// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/tables/scheduler_tables.h"

// The changes that time alone brings to usage, budgets and priorities.
namespace toroid {

/// Adds the facts that clear usage, and have the priorities recalculated at once.
void addUsageReset(UsageReset reset, const ClusterState& state, Facts& facts);

/// Adds the facts for a PriorityUsageResetPeriod that is over or, if there is none, for the jobs whose budget has run
/// out.
void reviewUsage(SchedulerTables& tables, Facts& facts);

/// If priorities are due, adds the facts that let jobs begin to gain priority with age, that hold or release jobs under
/// a UsageThreshold, and then those that recalculate the priorities.
void recalculatePriorities(SchedulerTables& tables, Facts& facts);

/// Sets the timers for the next reset of usage, and for when time alone may change what a limit allows.
void setUsageTimers(SchedulerTables& tables, PassTimers& timers);

/// Adds the facts for the PriorityUsageResetPeriod of a configuration that is being loaded.
void applyResetPeriodOf(const ClusterConfig& config, const ClusterState& state, Facts& facts);

} // namespace toroid
