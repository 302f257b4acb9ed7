// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/share_plan.h"

#include "base/assert.h"

namespace toroid {

void SharePlan::hold(const NodeShare& share, TimeSpan span)
{
    for (auto& interval : intervalsOf(share.node, span))
        interval.taken += share;
}

void SharePlan::release(const NodeShare& share, TimeSpan span)
{
    for (auto& interval : intervalsOf(share.node, span)) {
        TOROID_ASSERT(interval.taken.cpus >= share.cpus && interval.taken.memoryMb >= share.memoryMb);
        interval.taken -= share;
    }
}

void SharePlan::addTo(Resources& taken, TimeSpan span) const
{
    TOROID_ASSERT(taken.shares.empty());
    if (m_nodes.empty())
        return;
    const auto nodes = m_nodes - taken.nodes;
    taken.shares.reserve(nodes.count());
    for (const int node : nodes) {
        const auto& timeline = m_timelines[node];
        auto interval = std::ranges::upper_bound(timeline, span.from, {}, &Interval::start);
        auto& peak =
            taken.shares.emplace_back(interval != timeline.begin() ? std::prev(interval)->taken : NodeShare{node});
        for (; interval != timeline.end() && interval->start < span.until; ++interval)
            peak.raiseToMax(interval->taken);
        if (peak.isUsed() || peak.memoryMb > 0 || !peak.gres.empty())
            taken.nodes.insert(node);
        else
            taken.shares.pop_back();
    }
}

int SharePlan::cpusTaken(int node, Time time) const
{
    if (!m_nodes.contains(node))
        return 0;
    const auto next = std::ranges::upper_bound(m_timelines[node], time, {}, &Interval::start);
    if (next == m_timelines[node].begin())
        return 0;
    const auto& taken = std::prev(next)->taken;
    return taken.cpus + taken.oversubscribedCpus;
}

/// Returns the node's intervals within the span, after splitting those that cross its ends.
std::span<SharePlan::Interval> SharePlan::intervalsOf(int node, TimeSpan span)
{
    m_nodes.insert(node);
    if (node >= std::ssize(m_timelines))
        m_timelines.resize(node + 1);
    auto& timeline = m_timelines[node];
    const auto splitAt = [&](Time time) {
        auto position = std::ranges::lower_bound(timeline, time, {}, &Interval::start);
        if (position == timeline.end() || position->start != time)
            position = timeline.insert(
                position, {time, position != timeline.begin() ? std::prev(position)->taken : NodeShare{node}});
        return static_cast<std::size_t>(position - timeline.begin());
    };
    const auto first = splitAt(span.from);
    const auto end = splitAt(span.until);
    return std::span(timeline).subspan(first, end - first);
}

} // namespace toroid
