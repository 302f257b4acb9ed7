// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains which boot blocks a job that would otherwise fit on an idle machine.
Explanation explainBootObstacle(const Demand& demand, const Job& job, const ClusterState& state);

/// Explains that the job would fit only if its user were allowed to reboot nodes into other modes.
Explanation explainModeObstacle(const Job& job);

} // namespace toroid
