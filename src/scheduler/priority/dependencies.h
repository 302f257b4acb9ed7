// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Reads `--dependency`, and refuses one on a job that isn't known, or that leads back to `dependent`.
Result<Dependencies> admitDependencies(std::string_view text, const Job* dependent, const ClusterState& state);

/// Strikes off what is met, marks what can't be met any more, and cancels jobs that asked for it in that case.
void settleDependencies(const ClusterState& state, Facts& facts);

} // namespace toroid
