// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/failed_fit_cache.h"

#include "scheduler/passes/shortcuts.h"

namespace toroid {
namespace {

/// Every entry slows later lookups a little, so their number is limited for queues in which all jobs differ.
constexpr std::size_t maxCacheEntries = 1024;

} // namespace

Time FailedFitCache::Failures::earliestStartFor(Seconds length) const
{
    const auto* longerBound = std::ranges::upper_bound(m_bounds, length, {}, &Bound::length);
    return longerBound == m_bounds.begin() ? Time::min() : std::prev(longerBound)->start;
}

void FailedFitCache::Failures::recordEarliestStart(Seconds length, Time start)
{
    if (start <= earliestStartFor(length))
        return;
    const auto* first = std::ranges::lower_bound(m_bounds, length, {}, &Bound::length);
    const auto* end = std::ranges::upper_bound(first, m_bounds.cend(), start, {}, &Bound::start);
    m_bounds.insert(m_bounds.erase(first, end), {length, start});
}

FailedFitCache::Failures* FailedFitCache::of(const JobRequest& request, const PartitionCandidate& candidate)
{
    if (m_last.request != &request || m_last.partition != candidate.partition)
        m_last = {&request, candidate.partition, lookUp(request, candidate)};
    return m_last.found;
}

FailedFitCache::Failures* FailedFitCache::lookUp(const JobRequest& request, const PartitionCandidate& candidate)
{
    const auto& size = candidate.terms->size;
    const std::pair key(size.cpus, size.memoryMb);
    auto entry = std::ranges::lower_bound(m_entries, key, {}, &Entry::size);
    for (; entry != m_entries.end() && entry->size == key; ++entry) {
        if (entry->nodes == size.nodes && entry->partition == candidate.partition
            && entry->request->placement() == request.placement())
            return &entry->failures;
    }
    if (m_entries.size() == maxCacheEntries || !isPlacedExactly(request.placement()))
        return nullptr;
    return &m_entries.insert(entry, {key, size.nodes, candidate.partition, &request})->failures;
}

} // namespace toroid
