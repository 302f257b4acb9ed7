// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/free_torus_parts.h"

namespace toroid {

FreeTorusParts::FreeTorusParts(const Demand& demand, const Resources& busy)
    : m_demand(demand)
    , m_busy(busy)
    , m_midplanes(demand.usable - busy.nodes - midplanesTouchedBy(demand.excludedComputeNodes))
    , m_takenCables(busy.cables | demand.excludedCables)
{
}

Bitset FreeTorusParts::computeNodesOn(int midplane) const
{
    const auto* share = m_busy.shareOf(midplane);
    if (!m_demand.usable.contains(midplane) || (share == nullptr && m_busy.nodes.contains(midplane)))
        return {};
    const auto free = Bitset::filled(midplaneSize) - withinMidplane(midplane, m_demand.excludedComputeNodes);
    return share != nullptr ? free - share->computeNodes : free;
}

bool FreeTorusParts::hasRoomForBlock(const Footprint& footprint) const
{
    if (!footprint.midplanes.containsAll(m_demand.required))
        return false;
    if (footprint.isSmall())
        return computeNodesOn(footprint.midplanes.next(0)).containsAll(footprint.computeNodes);
    return m_midplanes.containsAll(footprint.midplanes) && !m_takenCables.intersects(footprint.cables);
}

std::vector<int> FreeTorusParts::midplanesWithRoomFor(int computeNodes) const
{
    std::vector<std::pair<int, int>> freeCountsAndMidplanes;
    for (const int midplane : (m_demand.required.empty() ? m_demand.usable : m_demand.required) - m_busy.wholeNodes()) {
        const auto* share = m_busy.shareOf(midplane);
        if (share != nullptr && midplaneSize - share->computeNodes.count() < computeNodes)
            continue;
        const int freeCount = m_midplanes.contains(midplane) ? midplaneSize : computeNodesOn(midplane).count();
        if (freeCount >= computeNodes)
            freeCountsAndMidplanes.emplace_back(freeCount, midplane);
    }
    std::ranges::sort(freeCountsAndMidplanes);
    std::vector<int> fullestFirst;
    std::ranges::transform(freeCountsAndMidplanes, std::back_inserter(fullestFirst), &std::pair<int, int>::second);
    return fullestFirst;
}

bool hasJobsInBlock(const Footprint& footprint, const Resources& busy)
{
    return std::ranges::any_of(footprint.midplanes, [&](int midplane) {
        const auto* share = busy.shareOf(midplane);
        return share != nullptr && (!footprint.isSmall() || share->computeNodes.intersects(footprint.computeNodes));
    });
}

} // namespace toroid
