// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/observation.h"

#include <functional>

namespace toroid {

/// Updates the state to match the observation, by applying the events that must have happened since the last poll.
/// Jobs' events and nodes that go out of service get Slurm's own times, and other events get the poll's time. `onEvent`
/// is called after each event is applied.
void applyObservation(const Observation& observation, ClusterState& state,
                      const std::function<void(const Event&)>& onEvent);

} // namespace toroid
