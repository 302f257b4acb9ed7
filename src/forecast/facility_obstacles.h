// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "scheduler/machine/boot_manager.h"

namespace toroid {

/// For a job that fits on an idle machine, but not as the nodes' modes and boots now stand.
Explanation bootsInTheWay(const Demand& demand, const Job& job, const ClusterState& state);

/// For a job that would fit if its user could have nodes rebooted.
Explanation modesInTheWay(const Job& job);

/// What the power cap or a reservation of watts has against the job. With `whateverRuns`, only what would hold even on
/// an idle machine.
std::optional<Explanation> powerInTheWay(const Demand& demand, TimeSpan span, bool whateverRuns,
                                         const ClusterState& state, const Hardware& hardware);

} // namespace toroid
