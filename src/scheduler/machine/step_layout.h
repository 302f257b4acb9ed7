// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Returns the job's next step with its number, nodes and tasks, but without switch resources.
Result<Step> layOutStep(const JobRequest& request, const Job& job, const ClusterState& state);

/// Returns a step that runs all of the job's tasks on all of its nodes.
Result<Step> layOutWholeStep(const JobRequest& request, const Job& job, const ClusterState& state);

} // namespace toroid
