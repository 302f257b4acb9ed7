// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/het_jobs.h"

#include <functional>

namespace toroid {

HetComponents componentsOf(const Job& job, const ClusterState& state)
{
    const auto& component = job.request->hetComponent;
    if (!component)
        return {&job};
    HetComponents components;
    for (int offset = 0; offset < std::min(component->count, maxHetComponents); ++offset) {
        const auto* other = state.jobs.find(job.hetLeaderId() + static_cast<JobId>(offset));
        if (other != nullptr && other->hetLeaderId() == job.hetLeaderId())
            components.push_back(other);
    }
    return components;
}

HetComponents unfinishedComponentsOf(const Job& job, const ClusterState& state)
{
    auto components = componentsOf(job, state);
    std::erase_if(components, std::mem_fn(&Job::isFinished));
    return components;
}

} // namespace toroid
