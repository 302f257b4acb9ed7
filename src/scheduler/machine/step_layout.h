// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// The job's next step as `request` asks for it: its number, its place and its tasks. The switch is not asked.
Result<Step> layOutStep(const JobRequest& request, const Job& job, const ClusterState& state);

/// The same for a step that runs all of the job's tasks on all of its nodes.
Result<Step> layOutWholeStep(const JobRequest& request, const Job& job, const ClusterState& state);

} // namespace toroid
