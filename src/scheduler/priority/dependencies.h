// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Parses `--dependency`. Refuses a dependency on an unknown job, or one that leads back to `dependent`.
Result<Dependencies> admitDependencies(std::string_view text, const Job* dependent, const ClusterState& state);

/// Removes the dependencies that are met and marks those that can never be. A job with --kill-on-invalid-dep is then
/// cancelled.
void updateDependencies(const ClusterState& state, Facts& facts);

} // namespace toroid
