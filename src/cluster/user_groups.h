// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job_request.h"

namespace toroid {

/// A job is in the group that it was submitted in, in the group of its user's name, and in the groups of toroid.conf
/// that list its user.
bool isInGroup(const JobRequest& request, const std::string& name, const ClusterConfig& config);

} // namespace toroid
