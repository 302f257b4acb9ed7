// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains why a heterogeneous job waits, component by component.
Explanation explainHetJob(const Job& job, const ClusterState& state, const Hardware& hardware);

/// Adds what the scheduler's parameters and the job's deadline mean for a waiting job.
void addSchedulingRules(const Job& job, const ClusterState& state, Explanation& explanation);

/// Explains a job that gang scheduling has suspended.
Explanation explainTimeSliceWait(const Job& job, const ClusterState& state);

} // namespace toroid
