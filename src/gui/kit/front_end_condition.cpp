// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/front_end_condition.h"

#include <algorithm>

namespace toroid {

FrontEndCondition FrontEndCondition::of(const std::string& name, const ClusterState& state)
{
    std::vector<JobId> ids;
    std::ranges::copy_if(state.index.running, std::back_inserter(ids),
                         [&](JobId id) { return state.job(id).allocation.frontEnd == name; });
    const NodeCondition current{nodeState(state.statusOfFrontEnd(name), !ids.empty())};
    return {current, std::move(ids)};
}

} // namespace toroid
