// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"

namespace toroid {

/// Adds to the explanation why steps of a started job wait for switch resources, or were refused them.
void addStepObstacles(const Job& job, const ClusterState& state, Explanation& explanation);

} // namespace toroid
