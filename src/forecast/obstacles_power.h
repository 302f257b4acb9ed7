// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains how the power cap or a power reservation blocks the job, if either does. With `onIdleMachine`, running jobs
/// are ignored.
std::optional<Explanation> explainPowerObstacle(const Demand& demand, TimeSpan span, bool onIdleMachine,
                                                const ClusterState& state, const Hardware& hardware);

} // namespace toroid
