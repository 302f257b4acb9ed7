// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"

namespace toroid {

/// Adds why steps of a job that has started wait for the switch, or were turned away by it.
void addStepObstacles(const Job& job, const ClusterState& state, Explanation& explanation);

} // namespace toroid
