// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/node_condition.h"

namespace toroid {

/// A front end's state, and the running jobs whose scripts it runs.
struct FrontEndCondition {
    NodeCondition condition;
    std::vector<JobId> jobs;

    static FrontEndCondition of(const std::string& name, const ClusterState& state);
};

} // namespace toroid
