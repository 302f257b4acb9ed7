// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"
#include "cluster/torus_config.h"

namespace toroid {

/// Returns the c-nodes that a step asks for with `-N`, or else that its tasks need. It is 0 if it gives neither.
std::int64_t computeNodesAskedByStep(const JobRequest& request, const TorusConfig& torus);

/// Returns the size of the sub-block for a step of that many c-nodes, or nothing if the step gets all of its job's
/// c-nodes.
std::optional<int> subBlockSizeForStep(std::int64_t computeNodes, const TorusConfig& torus);

} // namespace toroid
