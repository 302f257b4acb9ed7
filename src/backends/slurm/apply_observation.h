// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/observation.h"

#include <functional>

namespace toroid {

/// Brings the state up to the observation, by the events that must have happened since the one before. Jobs' events,
/// and nodes that go out of service, have Slurm's own times, and all others the poll's. `hear` is told of each once it
/// has been applied.
void applyObservation(const Observation& observation, ClusterState& state,
                      const std::function<void(const Event&)>& hear);

} // namespace toroid
