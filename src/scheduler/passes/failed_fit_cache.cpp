// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/failed_fit_cache.h"

namespace toroid {
namespace {

/// Every kind costs the next job a little, so a queue in which all differ gets no more than these.
constexpr std::size_t mostKinds = 1024;

/// All else that placement reads of a request.
auto placementKey(const JobRequest& request)
{
    return std::tie(request.minNodes, request.maxNodes, request.tasks, request.tasksPerNode, request.cpusPerTask,
                    request.overcommit, request.memoryPerNodeMb, request.memoryPerCpuMb, request.allMemory,
                    request.exclusive, request.oversubscribe, request.minCpusPerNode, request.socketsPerNode,
                    request.coresPerSocket, request.threadsPerCore, request.requiredNodes, request.excludedNodes,
                    request.constraint, request.gres, request.licences, request.network, request.geometry,
                    request.rotate, request.connections, request.images);
}

} // namespace

bool isPlacedExactly(const JobRequest& request)
{
    return request.constraint.find_first_of("[*") == std::string::npos && request.reservation.empty()
           && request.switches == 0 && !request.reboot
           && std::ranges::count(request.gres, GresRequest::Per::Job, &GresRequest::per) == 0;
}

Time FailedFitCache::OfKind::earliestFor(Seconds length) const
{
    const auto* longer = std::ranges::upper_bound(m_bounds, length, {}, &Bound::length);
    return longer == m_bounds.begin() ? Time::min() : std::prev(longer)->start;
}

void FailedFitCache::OfKind::noteEarliest(Seconds length, Time start)
{
    if (start <= earliestFor(length))
        return;
    const auto* first = std::ranges::lower_bound(m_bounds, length, {}, &Bound::length);
    const auto* end = std::ranges::upper_bound(first, m_bounds.cend(), start, {}, &Bound::start);
    m_bounds.insert(m_bounds.erase(first, end), {length, start});
}

FailedFitCache::OfKind* FailedFitCache::of(const JobRequest& request, const PartitionCandidate& bid)
{
    if (m_last.request != &request || m_last.partition != bid.partition)
        m_last = {&request, bid.partition, lookUp(request, bid)};
    return m_last.found;
}

FailedFitCache::OfKind* FailedFitCache::lookUp(const JobRequest& request, const PartitionCandidate& bid)
{
    const auto& size = bid.terms->size;
    const std::pair key(size.cpus, size.memoryMb);
    auto kind = std::ranges::lower_bound(m_kinds, key, {}, &Kind::size);
    if (!isPlacedExactly(request))
        return nullptr;
    for (; kind != m_kinds.end() && kind->size == key; ++kind) {
        if (kind->nodes == size.nodes && kind->partition == bid.partition
            && placementKey(*kind->request) == placementKey(request))
            return &kind->setbacks;
    }
    if (m_kinds.size() == mostKinds)
        return nullptr;
    return &m_kinds.insert(kind, {key, size.nodes, bid.partition, &request})->setbacks;
}

} // namespace toroid
