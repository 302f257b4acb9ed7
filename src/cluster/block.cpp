// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/block.h"

namespace toroid {

Footprint Footprint::inside(int midplane, int first, int count)
{
    return {.midplanes = {midplane}, .computeNodes = count < midplaneSize ? computeNodeRange(first, count) : Bitset()};
}

bool Footprint::overlaps(const Footprint& other) const
{
    return midplanes.intersects(other.midplanes)
           && (!isSmall() || !other.isSmall() || computeNodes.intersects(other.computeNodes));
}

std::string describeClash(const Footprint& one, const Footprint& other, const ClusterConfig& config)
{
    if (one.overlaps(other))
        return "midplane " + formatPlaces(one.places() & other.places(), config);
    return "cable " + formatCables(one.cables & other.cables, config);
}

void Block::setFree()
{
    state = BlockState::Free;
    bootEnds.reset();
    failedComputeNodes.clear();
}

std::string Block::stateName() const
{
    constexpr std::array names{"Free", "Boot", "Ready"};
    const std::string baseName = names.at(static_cast<std::size_t>(state));
    return error ? "Error(" + baseName + ")" : baseName;
}

bool Outage::affects(const Footprint& footprint) const
{
    return footprint.midplanes.intersects(downMidplanes) || footprint.cables.intersects(cables)
           || (!computeNodes.empty() && computeNodes.intersects(footprint.places().allComputeNodes()));
}

} // namespace toroid
