// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan.h"

#include <ranges>

namespace toroid {

Plan::Plan(Time now, std::vector<Release> releases)
{
    m_slots.reserve(releases.size() + 3);
    Resources taken;
    for (const auto& release : std::views::reverse(releases)) {
        if (release.time <= now)
            break;
        if (m_slots.empty() || m_slots.back().start != release.time)
            m_slots.push_back({release.time, taken});
        taken += release.resources;
    }
    m_slots.push_back({now, std::move(taken)});
    std::ranges::reverse(m_slots);
}

void Plan::hold(const Resources& resources, TimeSpan span)
{
    const auto first = splitAt(span.from);
    const auto end = splitAt(span.until);
    m_slots[first].grows = true;
    for (auto slot = first; slot < end; ++slot)
        m_slots[slot].taken += resources;
}

void Plan::release(const Resources& resources, TimeSpan span)
{
    for (auto slot = slotAt(span.from); slot < m_slots.size() && m_slots[slot].start < span.until; ++slot)
        m_slots[slot].taken -= resources;
}

Resources Plan::takenDuring(TimeSpan span) const
{
    const auto first = slotAt(span.from);
    auto taken = m_slots[first].taken;
    for (auto slot = first + 1; slot < m_slots.size() && m_slots[slot].start < span.until; ++slot) {
        if (m_slots[slot].grows)
            taken.cover(m_slots[slot].taken);
    }
    return taken;
}

bool Plan::staysWithin(int mostTaken, TimeSpan span) const
{
    for (auto slot = slotAt(span.from); slot < m_slots.size() && m_slots[slot].start < span.until; ++slot) {
        if (m_slots[slot].taken.nodeCount > mostTaken)
            return false;
    }
    return true;
}

std::optional<Time> Plan::earliest(Seconds length, int mostTaken, Time latest,
                                   const std::function<bool(TimeSpan)>& accepts) const
{
    // Slots from `first` up to `checked` are known to have room, so each count is looked at once.
    std::size_t checked = 0;
    for (std::size_t first = 0; first < m_slots.size() && m_slots[first].start <= latest; ++first) {
        const TimeSpan span{m_slots[first].start, m_slots[first].start + length};
        const auto inSpan = [&] { return checked < m_slots.size() && m_slots[checked].start < span.until; };
        checked = std::max(checked, first);
        while (inSpan() && m_slots[checked].taken.nodeCount <= mostTaken)
            ++checked;
        if (inSpan())
            first = checked;
        else if (accepts(span))
            return span.from;
    }
    return std::nullopt;
}

std::size_t Plan::slotAt(Time time) const
{
    const auto after = std::ranges::upper_bound(m_slots, time, {}, &Slot::start);
    return after == m_slots.begin() ? 0 : static_cast<std::size_t>(after - m_slots.begin()) - 1;
}

std::size_t Plan::splitAt(Time time)
{
    const auto slot = slotAt(time);
    if (m_slots[slot].start >= time)
        return slot;
    m_slots.insert(m_slots.begin() + static_cast<std::ptrdiff_t>(slot) + 1, Slot{time, m_slots[slot].taken});
    return slot + 1;
}

} // namespace toroid
