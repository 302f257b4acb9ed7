// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/plan.h"

#include "base/assert.h"

#include <ranges>

namespace toroid {

Plan::Claim Plan::Claim::of(const Resources& resources)
{
    const bool isJustACount =
        resources.nodes.empty() && resources.cables.empty() && resources.licences.empty() && resources.watts == 0;
    return {resources.nodeCount, isJustACount ? nullptr : &resources};
}

void Plan::Taken::add(const Resources& resources, const Bitset& whole)
{
    wholeNodes |= whole;
    for (const auto& share : resources.shares)
        sharedNodes.insert(share.node);
    cables |= resources.cables;
    licences += resources.licences;
    watts += resources.watts;
}

Plan::Plan(Time now, std::span<const Release> releases)
    : m_taken(1)
{
    TOROID_ASSERT(std::ranges::is_sorted(releases, {}, &Release::time));
    m_slots.reserve(releases.size() + 3);
    int nodeCount = 0;
    std::uint32_t taken = 0;
    const auto addSlot = [&](Time start) {
        auto& slot = m_slots.emplace_back();
        slot = {.start = start, .nodeCount = nodeCount, .taken = taken, .hasRelease = true};
    };
    // The slots are built from last to first, because each takes what the next one does, plus the jobs that end there.
    for (const auto& [time, claim] : std::views::reverse(releases)) {
        if (time <= now)
            break;
        if (m_slots.empty() || m_slots.back().start != time) {
            addSlot(time);
            taken = taken != 0 ? appendTakenCopy(taken) : 0;
        }
        nodeCount += claim.nodeCount;
        if (claim.resources == nullptr)
            continue;
        if (taken == 0) {
            m_taken.reserve(releases.size() + 4);
            taken = appendTakenCopy(0);
        }
        m_taken[taken].add(*claim.resources, claim.resources->wholeNodes());
        for (const auto& share : claim.resources->shares)
            m_shares.hold(share, {now, time});
    }
    addSlot(now);
    std::ranges::reverse(m_slots);
}

void Plan::hold(Claim claim, TimeSpan span)
{
    TOROID_ASSERT(m_slots.front().start <= span.from && span.from < span.until);
    const auto first = splitAt(span.from);
    const auto end = splitAt(span.until);
    m_slots[first].hasNewHold = true;
    m_slots[end].hasRelease = true;
    const auto slots = std::span(m_slots).subspan(first, end - first);
    for (auto& slot : slots)
        slot.nodeCount += claim.nodeCount;
    if (claim.resources == nullptr)
        return;
    const auto whole = claim.resources->wholeNodes();
    for (auto& slot : slots) {
        slot.taken = slot.taken != 0 ? slot.taken : appendTakenCopy(0);
        auto& taken = m_taken[slot.taken];
        // release() couldn't undo a hold on something that is taken already.
        TOROID_ASSERT(!taken.wholeNodes.intersects(claim.resources->nodes) && !taken.sharedNodes.intersects(whole)
                      && !taken.cables.intersects(claim.resources->cables));
        taken.add(*claim.resources, whole);
    }
    for (const auto& share : claim.resources->shares)
        m_shares.hold(share, span);
}

void Plan::release(Claim claim, TimeSpan span)
{
    TOROID_ASSERT(m_slots[slotAt(span.from)].start == span.from && m_slots[slotAt(span.until)].start == span.until);
    const auto whole = claim.resources != nullptr ? claim.resources->wholeNodes() : Bitset();
    for (const auto& share : claim.resources != nullptr ? claim.resources->shares : std::span<const NodeShare>())
        m_shares.release(share, span);
    for (auto slot = slotAt(span.from); slot < m_slots.size() && m_slots[slot].start < span.until; ++slot) {
        m_slots[slot].nodeCount -= claim.nodeCount;
        TOROID_ASSERT(m_slots[slot].nodeCount >= 0);
        if (claim.resources == nullptr)
            continue;
        auto& taken = m_taken[m_slots[slot].taken];
        TOROID_ASSERT(m_slots[slot].taken != 0 && taken.wholeNodes.containsAll(whole));
        taken.wholeNodes -= whole;
        taken.cables -= claim.resources->cables;
        taken.licences -= claim.resources->licences;
        taken.watts -= claim.resources->watts;
        for (const auto& share : claim.resources->shares) {
            if (m_shares.cpusTaken(share.node, m_slots[slot].start) == 0)
                taken.sharedNodes.erase(share.node);
        }
    }
}

Resources Plan::takenDuring(TimeSpan span, Shares partlyUsedNodes) const
{
    Resources total;
    const auto first = slotAt(span.from);
    for (auto slot = first; slot == first || (slot < m_slots.size() && m_slots[slot].start < span.until); ++slot) {
        if (!m_slots[slot].hasNewHold && slot != first)
            continue;
        const auto& taken = m_taken[m_slots[slot].taken];
        total.nodes |= taken.wholeNodes;
        if (partlyUsedNodes == Shares::TakeWholeNodes)
            total.nodes |= taken.sharedNodes;
        total.cables |= taken.cables;
        total.nodeCount = std::max(total.nodeCount, m_slots[slot].nodeCount);
        total.licences.raiseToMax(taken.licences);
        total.watts = std::max(total.watts, taken.watts);
    }
    if (partlyUsedNodes == Shares::Listed)
        m_shares.addTo(total, span);
    return total;
}

Time Plan::nextSlotAfter(Time time) const
{
    const auto next = slotAt(time) + 1;
    return next < m_slots.size() ? m_slots[next].start : Time::max();
}

bool Plan::nodeCountStaysWithin(int maxTakenNodes, TimeSpan span) const
{
    for (auto slot = slotAt(span.from); slot < m_slots.size() && m_slots[slot].start < span.until; ++slot) {
        if (m_slots[slot].nodeCount > maxTakenNodes)
            return false;
    }
    return true;
}

std::optional<Time> Plan::earliest(const Search& search, absl::FunctionRef<Time(Time)> endTimeFor,
                                   absl::FunctionRef<bool(Time)> acceptsStart) const
{
    TOROID_ASSERT(std::ranges::adjacent_find(m_slots, std::greater_equal(), &Slot::start) == m_slots.end());
    TOROID_ASSERT(m_slots.back().nodeCount == 0 && m_slots.back().taken == 0);
    auto first = static_cast<std::size_t>(std::ranges::lower_bound(m_slots, search.earliest, {}, &Slot::start)
                                          - m_slots.begin());
    // The slots from `first` up to `firstUncheckedSlot` are known to have room, so each node count is read only once.
    std::size_t firstUncheckedSlot = 0;
    for (bool awaitsRelease = false; first < m_slots.size() && m_slots[first].start <= search.latest; ++first) {
        if (m_slots[first].nodeCount > search.maxTakenNodes || (awaitsRelease && !m_slots[first].hasRelease))
            continue;
        const auto end = endTimeFor(m_slots[first].start);
        const auto inSpan = [&] {
            return firstUncheckedSlot < m_slots.size() && m_slots[firstUncheckedSlot].start < end;
        };
        firstUncheckedSlot = std::max(firstUncheckedSlot, first);
        while (inSpan() && m_slots[firstUncheckedSlot].nodeCount <= search.maxTakenNodes)
            ++firstUncheckedSlot;
        if (const auto obstacle = inSpan() ? firstUncheckedSlot : lastBlockingSlot(search, first, firstUncheckedSlot))
            first = *obstacle;
        else if (acceptsStart(m_slots[first].start))
            return m_slots[first].start;
        awaitsRelease = search.retryOnlyAfterRelease;
    }
    return std::nullopt;
}

/// Returns the latest slot from which too few nodes stay free until the span ends. The search can resume after it.
std::optional<std::size_t> Plan::lastBlockingSlot(const Search& search, std::size_t first, std::size_t end) const
{
    if (search.candidateNodes == nullptr)
        return std::nullopt;
    auto freeNodes = *search.candidateNodes;
    for (auto slot = end; slot-- > first;) {
        if (!m_slots[slot].hasNewHold && slot != first)
            continue;
        const auto& taken = m_taken[m_slots[slot].taken];
        freeNodes -= taken.wholeNodes;
        if (search.maxSharedCpus)
            removeCrowdedNodes(freeNodes, m_slots[slot], *search.maxSharedCpus);
        if (freeNodes.count() < search.minFreeNodes)
            return slot;
    }
    return std::nullopt;
}

void Plan::removeCrowdedNodes(Bitset& nodes, const Slot& slot, int maxCpus) const
{
    const auto& shared = m_taken[slot.taken].sharedNodes;
    if (maxCpus == 0) {
        nodes -= shared;
    } else if (nodes.intersects(shared)) {
        for (const int node : nodes& shared) {
            if (m_shares.cpusTaken(node, slot.start) > maxCpus)
                nodes.erase(node);
        }
    }
}

std::size_t Plan::slotAt(Time time) const
{
    const auto after = std::ranges::upper_bound(m_slots, time, {}, &Slot::start);
    return after == m_slots.begin() ? 0 : static_cast<std::size_t>(after - m_slots.begin()) - 1;
}

/// Returns the slot that starts at this time, and creates it if there is none.
std::size_t Plan::splitAt(Time time)
{
    const auto slot = slotAt(time);
    const auto original = m_slots[slot];
    if (original.start >= time)
        return slot;
    m_slots.insert(m_slots.begin() + static_cast<std::ptrdiff_t>(slot) + 1,
                   {time, original.nodeCount, original.taken != 0 ? appendTakenCopy(original.taken) : 0});
    return slot + 1;
}

/// Appends a copy of an entry of m_taken, and returns its index.
std::uint32_t Plan::appendTakenCopy(std::uint32_t taken)
{
    m_taken.push_back(m_taken[taken]);
    return static_cast<std::uint32_t>(m_taken.size() - 1);
}

} // namespace toroid
