// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/fixed_blocks.h"

#include <fmt/ranges.h>

#include <set>

namespace toroid {

FixedBlocks::FixedBlocks(TorusConfig torus)
    : TorusHardware(std::move(torus))
    , m_hostBlocks(config().shape.midplaneCount())
{
    if (!config().hasSubBlocks())
        return;
    std::vector<const Footprint*> blocksBySize;
    for (const auto& block : config().blocks)
        blocksBySize.push_back(&block.footprint);
    std::ranges::stable_sort(blocksBySize, {}, [&](const Footprint* block) {
        return std::pair(block->midplanes.count(), -config().sizeOf(*block));
    });
    for (const auto* block : blocksBySize) {
        for (const int midplane : block->midplanes) {
            auto& hosts = m_hostBlocks.at(midplane);
            if (std::ranges::none_of(hosts, [&](const Footprint* host) { return host->overlaps(*block); })) {
                hosts.push_back(block);
                m_largestHostMidplanes = block->midplanes.count();
            }
        }
    }
}

bool FixedBlocks::allowsSubBlockJobs(const Footprint& footprint) const
{
    return std::ranges::all_of(footprint.midplanes, [&](int midplane) {
        return std::ranges::any_of(m_hostBlocks.at(midplane),
                                   [&](const Footprint* host) { return *host == footprint; });
    });
}

Bitset FixedBlocks::cablesWithin(const Bitset& midplanes) const
{
    Bitset cables;
    for (const auto& block : config().blocks) {
        if (midplanes.containsAll(block.footprint.midplanes))
            cables |= block.footprint.cables;
    }
    return cables;
}

bool FixedBlocks::hostDisplacesBlockWithin(const Footprint& host, const Bitset& midplanes) const
{
    if (midplanes.empty() || host.midplanes.count() < 2)
        return false;
    return std::ranges::any_of(config().blocks, [&](const BlockDefinition& block) {
        return midplanes.containsAll(block.footprint.midplanes) && block.footprint != host
               && block.footprint.clashesWith(host);
    });
}

std::vector<int> FixedBlocks::blockSizes() const
{
    std::set<int> sizes;
    for (const auto& block : config().blocks)
        sizes.insert(config().sizeOf(block.footprint));
    return {sizes.begin(), sizes.end()};
}

int FixedBlocks::largestBlockFor(const JobRequest& request, const JobSize& size) const
{
    const int maximum =
        std::min(roundedSize(request.maxNodes) / config().computeNodesPerMidplane, config().shape.midplaneCount());
    return std::max({size.nodes, maximum, size.nodes == 1 ? m_largestHostMidplanes : 1});
}

int FixedBlocks::queuedSize(const JobRequest& request, int minimum, int maximum) const
{
    std::optional<int> smallest;
    for (const auto& block : config().blocks) {
        if (const int size = config().sizeOf(block.footprint);
            size >= minimum && size <= smallest.value_or(maximum) && hasRequestedShape(block.footprint, request))
            smallest = size;
    }
    return config().hasSubBlocks() && minimum == midplaneSize ? minimum : smallest.value_or(minimum);
}

bool FixedBlocks::hasRequestedShape(const Footprint& footprint, const JobRequest& request) const
{
    if (!request.geometry && request.connections == Connections{})
        return true;
    const auto extent = config().shape.extentOf(footprint.midplanes);
    const auto requestedConnections = config().fromUserOrder(request.connections);
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (extent[dimension] > 1 && requestedConnections[dimension] != Connection::Unspecified
            && requestedConnections[dimension] != footprint.connections[dimension])
            return false;
    }
    return hasGeometry(request, extent);
}

std::vector<const Footprint*> FixedBlocks::hostBlocksOf(const Resources& resources) const
{
    std::vector<const Footprint*> hosts;
    for (const auto& share : resources.shares) {
        std::ranges::copy_if(m_hostBlocks.at(share.node), std::back_inserter(hosts), [&](const Footprint* host) {
            return !host->isSmall() || host->computeNodes.intersects(share.computeNodes);
        });
    }
    return hosts;
}

bool FixedBlocks::canBoot(const Footprint& host, const Resources& busy) const
{
    return !host.midplanes.intersects(busy.wholeNodes()) && !host.cables.intersects(busy.cables)
           && std::ranges::none_of(hostBlocksOf(busy),
                                   [&](const Footprint* other) { return other != &host && other->clashesWith(host); });
}

std::vector<Footprint> FixedBlocks::blocksForSubBlockJobs(int midplane, const Demand& demand,
                                                          const Resources& busy) const
{
    std::vector<Footprint> hosts;
    for (const auto* host : m_hostBlocks.at(midplane)) {
        if (!demand.outage.affects(*host) && canBoot(*host, busy)
            && !hostDisplacesBlockWithin(*host, demand.reservedMidplanes))
            hosts.push_back(*host);
    }
    return hosts;
}

bool FixedBlocks::hasRoomFor(const Resources& wanted, const Resources& busy) const
{
    const Footprint wholeMidplanes{wanted.wholeNodes(), wanted.cables};
    return !wanted.clashesWith(busy)
           && std::ranges::all_of(hostBlocksOf(wanted), [&](const Footprint* host) { return canBoot(*host, busy); })
           && std::ranges::none_of(hostBlocksOf(busy),
                                   [&](const Footprint* host) { return host->clashesWith(wholeMidplanes); });
}

/// Prefers the smallest block that fits, then one that is booted, then one that conflicts with no booted block.
std::optional<Allocation> FixedBlocks::place(const Demand& demand, const Resources& busy) const
{
    const auto& request = *demand.request;
    const int minimum = roundedSize(demand.computeNodes);
    const bool mayShare = config().hasSubBlocks() && minimum <= midplaneSize;
    if (mayShare && minimum < midplaneSize)
        return placeSubBlock(demand, busy);

    const int maximum =
        request.geometry || request.maxNodes == 0 ? minimum : std::max(minimum, roundedSize(demand.maxNodes));
    const FreeTorusParts freeParts(demand, busy);
    const auto hosts = hostBlocksOf(busy);
    const Footprint* best = nullptr;
    std::tuple<int, bool, bool> lowestCost;
    for (const auto& block : config().blocks) {
        const auto& footprint = block.footprint;
        const int size = config().sizeOf(footprint);
        if (size < minimum || size > maximum || !freeParts.hasRoomForBlock(footprint)
            || !hasRequestedShape(footprint, request)
            || std::ranges::any_of(hosts, [&](const Footprint* host) { return host->clashesWith(footprint); }))
            continue;
        const bool displacesBootedBlock = std::ranges::any_of(demand.blocks, [&](const Block& other) {
            return other.isActive() && other.footprint.clashesWith(footprint);
        });
        if (const std::tuple cost(size, !isReusable(footprint, demand), displacesBootedBlock);
            best == nullptr || cost < lowestCost) {
            best = &footprint;
            lowestCost = cost;
        }
    }
    if (best != nullptr)
        return allocateBlock(*best);
    return mayShare ? placeSubBlock(demand, busy) : std::nullopt;
}

std::string FixedBlocks::whyItCannotFit(const Demand& demand) const
{
    const auto sizes = jobSizes();
    const int size = roundedSize(demand.computeNodes);
    if (std::ranges::count(sizes, size) == 0)
        return fmt::format("bluegene.conf defines no block of {} c-nodes; its sizes are {}", size,
                           fmt::join(sizes, ", "));
    const auto suitsJob = [&](const BlockDefinition& block) {
        return config().sizeOf(block.footprint) == size && hasRequestedShape(block.footprint, *demand.request);
    };
    if (size > midplaneSize && std::ranges::none_of(config().blocks, suitsJob))
        return fmt::format("none of bluegene.conf's blocks of {} c-nodes has that geometry and connection type", size);
    return fmt::format("no block for {} c-nodes lies within the midplanes that the job may use", size);
}

} // namespace toroid
