// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/job_shapes.h"

#include "scheduler/plan/demand.h"

namespace toroid {
namespace {

/// At this many shapes the table is emptied, so that it doesn't grow with the history. Waiting jobs keep theirs.
constexpr std::size_t maxShapes = 4096;

Demand withoutUnavailableNodes(Demand demand, const ClusterState& state)
{
    demand.usable -= state.index.unavailable;
    return demand;
}

} // namespace

JobShape::JobShape(std::shared_ptr<const JobRequest> request, const JobTerms& terms, const Partition& partition,
                   const ClusterState& state, const NodeKinds& kinds)
    : m_request(std::move(request))
    , m_demand(withoutUnavailableNodes(demandOf(*m_request, terms, partition, *state.config), state))
    , m_needs(*state.config, kinds, m_demand)
{
}

std::optional<JobSize> JobShape::sizeWhenIdle(const Demand& narrowed, const Hardware& hardware)
{
    // Whether a job may reboot its nodes depends on its user.
    if (!m_idleFit || m_idleFit->first != narrowed.usable || m_request->reboot) {
        const auto allocation = hardware.place(narrowed, {});
        m_idleFit = {narrowed.usable, allocation ? std::optional(allocation->size) : std::nullopt};
    }
    return m_idleFit->second;
}

std::shared_ptr<JobShape> JobShapes::of(const Job& job, const JobTerms& terms, const Partition& partition,
                                        const ClusterState& state, const NodeKinds& kinds)
{
    const Key key{&partition, terms.size.nodes, terms.size.cpus, terms.size.memoryMb, job.request->requiredNodes};
    for (auto [entry, end] = m_shapes.equal_range(key); entry != end; ++entry) {
        if (entry->second->demand().request->placement() == job.request->placement())
            return entry->second;
    }
    if (m_shapes.size() >= maxShapes)
        m_shapes.clear();
    return m_shapes.emplace(key, std::make_shared<JobShape>(job.request, terms, partition, state, kinds))->second;
}

} // namespace toroid
