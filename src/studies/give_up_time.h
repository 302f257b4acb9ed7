// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Returns when to give up on jobs that can't start, for which the scheduler's timers would fire for ever. That is
/// eight days after the latest of `lastProgress`, the jobs' begin times and ends, and the reservations that don't
/// repeat.
Time giveUpTime(const ClusterState& state, Time lastProgress);

} // namespace toroid
