// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/fixed_blocks.h"

#include <fmt/ranges.h>

#include <set>

namespace toroid {

FixedBlocks::FixedBlocks(TorusConfig torus)
    : TorusHardware(std::move(torus))
    , m_enclosingBlocks(config().shape.midplaneCount())
{
    if (!config().hasSubBlocks())
        return;
    std::vector<const Footprint*> blocksBySize;
    for (const auto& block : config().blocks)
        blocksBySize.push_back(&block.footprint);
    // Fewest midplanes first, and among those the most c-nodes, so a midplane's own block precedes its small blocks.
    std::ranges::stable_sort(blocksBySize, {}, [&](const Footprint* block) {
        return std::pair(block->midplanes.count(), -config().sizeOf(*block));
    });
    for (const auto* block : blocksBySize) {
        for (const int midplane : block->midplanes) {
            auto& enclosingBlocks = m_enclosingBlocks.at(midplane);
            if (std::ranges::none_of(enclosingBlocks, [&](const Footprint* enclosingBlock) {
                    return enclosingBlock->overlaps(*block);
                })) {
                enclosingBlocks.push_back(block);
                m_midplanesInLargestEnclosingBlock = block->midplanes.count();
            }
        }
    }
}

bool FixedBlocks::allowsSubBlockJobs(const Footprint& footprint) const
{
    return std::ranges::all_of(footprint.midplanes, [&](int midplane) {
        return std::ranges::any_of(m_enclosingBlocks.at(midplane),
                                   [&](const Footprint* enclosingBlock) { return *enclosingBlock == footprint; });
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

bool FixedBlocks::displacesBlockWithin(const Footprint& enclosingBlock, const Bitset& midplanes) const
{
    if (midplanes.empty() || enclosingBlock.midplanes.count() < 2)
        return false;
    return std::ranges::any_of(config().blocks, [&](const BlockDefinition& block) {
        return midplanes.containsAll(block.footprint.midplanes) && block.footprint != enclosingBlock
               && block.footprint.clashesWith(enclosingBlock);
    });
}

std::vector<int> FixedBlocks::blockSizes() const
{
    std::set<int> sizes;
    for (const auto& block : config().blocks)
        sizes.insert(config().sizeOf(block.footprint));
    return {sizes.begin(), sizes.end()};
}

int FixedBlocks::midplanesInLargestBlockFor(const JobRequest& request, const JobSize& size) const
{
    const int maximum =
        std::min(roundedSize(request.maxNodes) / config().computeNodesPerMidplane, config().shape.midplaneCount());
    return std::max({size.nodes, maximum, size.nodes == 1 ? m_midplanesInLargestEnclosingBlock : 1});
}

int FixedBlocks::sizeWhilePending(const JobRequest& request, int minimum, int maximum) const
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
    return matchesGeometry(request, extent);
}

std::vector<const Footprint*> FixedBlocks::enclosingBlocksOf(const Resources& resources) const
{
    std::vector<const Footprint*> enclosingBlocks;
    for (const auto& share : resources.shares) {
        std::ranges::copy_if(m_enclosingBlocks.at(share.node), std::back_inserter(enclosingBlocks),
                             [&](const Footprint* enclosingBlock) {
                                 return !enclosingBlock->isSmall()
                                        || enclosingBlock->computeNodes.intersects(share.computeNodes);
                             });
    }
    return enclosingBlocks;
}

bool FixedBlocks::canBoot(const Footprint& enclosingBlock, const Resources& busy) const
{
    return !enclosingBlock.midplanes.intersects(busy.wholeNodes()) && !enclosingBlock.cables.intersects(busy.cables)
           && std::ranges::none_of(enclosingBlocksOf(busy), [&](const Footprint* other) {
                  return other != &enclosingBlock && other->clashesWith(enclosingBlock);
              });
}

std::vector<Footprint> FixedBlocks::blocksForSubBlockJobs(int midplane, const Demand& demand,
                                                          const Resources& busy) const
{
    std::vector<Footprint> enclosingBlocks;
    for (const auto* enclosingBlock : m_enclosingBlocks.at(midplane)) {
        if (!demand.outage.affects(*enclosingBlock) && canBoot(*enclosingBlock, busy)
            && !displacesBlockWithin(*enclosingBlock, demand.reservedMidplanes))
            enclosingBlocks.push_back(*enclosingBlock);
    }
    return enclosingBlocks;
}

bool FixedBlocks::hasRoomFor(const Resources& wanted, const Resources& busy) const
{
    const Footprint wholeMidplanes{wanted.wholeNodes(), wanted.cables};
    return !wanted.clashesWith(busy)
           && std::ranges::all_of(enclosingBlocksOf(wanted),
                                  [&](const Footprint* enclosingBlock) { return canBoot(*enclosingBlock, busy); })
           && std::ranges::none_of(enclosingBlocksOf(busy), [&](const Footprint* enclosingBlock) {
                  return enclosingBlock->clashesWith(wholeMidplanes);
              });
}

/// Prefers the smallest block that fits, then one that is booted, then one that conflicts with no booted block.
std::optional<Allocation> FixedBlocks::place(const Demand& demand, const Resources& busy) const
{
    const auto& request = *demand.request;
    const int minimum = roundedSize(demand.computeNodes);
    const bool mayBeSubBlock = config().hasSubBlocks() && minimum <= midplaneSize;
    if (mayBeSubBlock && minimum < midplaneSize)
        return placeSubBlock(demand, busy);

    const int maximum =
        request.geometry || request.maxNodes == 0 ? minimum : std::max(minimum, roundedSize(demand.maxNodes));
    const FreeTorusParts freeParts(demand, busy);
    const auto enclosingBlocks = enclosingBlocksOf(busy);
    const Footprint* best = nullptr;
    std::tuple<int, bool, bool> lowestCost;
    for (const auto& block : config().blocks) {
        const auto& footprint = block.footprint;
        const int size = config().sizeOf(footprint);
        if (size < minimum || size > maximum || !freeParts.hasRoomForBlock(footprint)
            || !hasRequestedShape(footprint, request)
            || std::ranges::any_of(enclosingBlocks, [&](const Footprint* enclosingBlock) {
                   return enclosingBlock->clashesWith(footprint);
               }))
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
    return mayBeSubBlock ? placeSubBlock(demand, busy) : std::nullopt;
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
