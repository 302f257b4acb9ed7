// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/share_plan.h"

namespace toroid {

void SharePlan::hold(const NodeShare& share, TimeSpan span)
{
    for (auto& stretch : stretchesOf(share.node, span))
        stretch.taken += share;
}

void SharePlan::release(const NodeShare& share, TimeSpan span)
{
    for (auto& stretch : stretchesOf(share.node, span))
        stretch.taken -= share;
}

void SharePlan::addTo(Resources& taken, TimeSpan span) const
{
    if (m_nodes.empty())
        return;
    const auto nodes = m_nodes - taken.nodes;
    taken.shares.reserve(nodes.count());
    for (const int node : nodes) {
        const auto& timeline = m_timelines[node];
        auto stretch = std::ranges::upper_bound(timeline, span.from, {}, &Stretch::start);
        auto& most =
            taken.shares.emplace_back(stretch != timeline.begin() ? std::prev(stretch)->taken : NodeShare{node});
        for (; stretch != timeline.end() && stretch->start < span.until; ++stretch)
            most.raiseToMax(stretch->taken);
        if (most.isUsed())
            taken.nodes.insert(node);
        else
            taken.shares.pop_back();
    }
}

int SharePlan::cpusTaken(int node, Time time) const
{
    if (!m_nodes.contains(node))
        return 0;
    const auto next = std::ranges::upper_bound(m_timelines[node], time, {}, &Stretch::start);
    if (next == m_timelines[node].begin())
        return 0;
    const auto& taken = std::prev(next)->taken;
    return taken.cpus + taken.oversubscribedCpus;
}

/// Splits those that reach over the span's ends.
std::span<SharePlan::Stretch> SharePlan::stretchesOf(int node, TimeSpan span)
{
    m_nodes.insert(node);
    if (node >= std::ssize(m_timelines))
        m_timelines.resize(node + 1);
    auto& timeline = m_timelines[node];
    const auto splitAt = [&](Time time) {
        auto place = std::ranges::lower_bound(timeline, time, {}, &Stretch::start);
        if (place == timeline.end() || place->start != time)
            place =
                timeline.insert(place, {time, place != timeline.begin() ? std::prev(place)->taken : NodeShare{node}});
        return static_cast<std::size_t>(place - timeline.begin());
    };
    const auto first = splitAt(span.from);
    const auto end = splitAt(span.until);
    return std::span(timeline).subspan(first, end - first);
}

} // namespace toroid
