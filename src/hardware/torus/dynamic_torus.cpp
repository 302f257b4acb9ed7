// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/dynamic_torus.h"

namespace toroid {
namespace {

std::vector<Coordinate> extentsOfVolume(int volume, const Coordinate& size)
{
    std::vector<Coordinate> extents;
    for (int a = 1; a <= size[0]; ++a) {
        for (int x = 1; volume % a == 0 && x <= size[1]; ++x) {
            for (int y = 1; volume % (a * x) == 0 && y <= size[2]; ++y) {
                if (volume % (a * x * y) == 0)
                    extents.push_back({a, x, y, volume / (a * x * y)});
            }
        }
    }
    return extents;
}

/// Halves a range of c-nodes until `mustSplit` is false for it, and adds those parts to `enclosingBlocks`. A part of
/// the smallest block size that would still have to be split is dropped.
void addEnclosingBlocks(std::vector<Footprint>& enclosingBlocks, int midplane, int first, int count, int smallest,
                        const auto& mustSplit)
{
    auto range = Footprint::inside(midplane, first, count);
    if (!mustSplit(range)) {
        enclosingBlocks.push_back(std::move(range));
    } else if (count > smallest) {
        addEnclosingBlocks(enclosingBlocks, midplane, first, count / 2, smallest, mustSplit);
        addEnclosingBlocks(enclosingBlocks, midplane, first + count / 2, count / 2, smallest, mustSplit);
    }
}

/// Returns the midplanes on which new blocks should not be built, because later jobs may reuse the booted blocks there.
Bitset bootedMidplanesToAvoid(const Demand& demand)
{
    Bitset booted;
    for (const auto& block : demand.blocks) {
        if (block.isActive() && demand.startsNow)
            booted |= block.footprint.midplanes;
    }
    return booted;
}

} // namespace

std::vector<int> DynamicTorus::blockSizes() const
{
    const int computeNodesPerMidplane = config().computeNodesPerMidplane;
    std::vector<int> sizes;
    for (int size = config().smallestBlock(); size < computeNodesPerMidplane; size *= 2)
        sizes.push_back(size);
    for (auto midplanes = nextBlockSize({}, 1); midplanes; midplanes = nextBlockSize({}, *midplanes + 1))
        sizes.push_back(*midplanes * computeNodesPerMidplane);
    return sizes;
}

/// A job that accepts a range of sizes shows the smallest block size within that range.
int DynamicTorus::sizeWhilePending(const JobRequest& request, int minimum, int maximum) const
{
    const int computeNodesPerMidplane = config().computeNodesPerMidplane;
    const auto blockMidplanes = minimum > computeNodesPerMidplane && maximum > minimum
                                    ? nextBlockSize(request, minimum / computeNodesPerMidplane)
                                    : std::nullopt;
    return blockMidplanes && *blockMidplanes <= maximum / computeNodesPerMidplane
               ? *blockMidplanes * computeNodesPerMidplane
               : minimum;
}

/// The enclosing block is the whole midplane, unless parts of it have failed or smaller blocks on it still have jobs.
std::vector<Footprint> DynamicTorus::blocksForSubBlockJobs(int midplane, const Demand& demand,
                                                           const Resources& busy) const
{
    std::vector<Footprint> enclosingBlocks;
    addEnclosingBlocks(
        enclosingBlocks, midplane, 0, midplaneSize, config().smallestBlock(), [&](const Footprint& range) {
            return demand.outage.affects(range) || std::ranges::any_of(demand.blocks, [&](const Block& block) {
                       return block.isActive() && block.footprint.isSmall() && block.footprint.overlaps(range)
                              && block.footprint != range && hasJobsInBlock(block.footprint, busy);
                   });
        });
    return enclosingBlocks;
}

/// Each line is wired on its own, as for a job that names no connection type. If the midplanes form a box, the result
/// is the cables of that block. Otherwise it includes the cables of every box that can be made of them.
Bitset DynamicTorus::cablesWithin(const Bitset& midplanes) const
{
    const auto& machine = config().shape;
    Bitset cables;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        std::map<Coordinate, LineMask> membersOfLines;
        for (const int midplane : midplanes) {
            auto lineStart = machine.coordinateOf(midplane);
            const int position = std::exchange(lineStart[dimension], 0);
            membersOfLines[lineStart] |= positionBit(position);
        }
        for (const auto& [lineStart, members] : membersOfLines) {
            const auto lineCables = defaultCablesOnLine(members, dimension);
            for (auto coordinate = lineStart; coordinate[dimension] < machine.size[dimension];
                 ++coordinate[dimension]) {
                if ((lineCables & positionBit(coordinate[dimension])) != 0)
                    cables.insert(machine.indexOf({machine.midplaneAt(coordinate), dimension}));
            }
        }
    }
    return cables;
}

LineMask DynamicTorus::defaultCablesOnLine(LineMask members, int dimension) const
{
    const int length = config().shape.size[dimension];
    if (members == wholeLine(length))
        return cablesOnLine(members, length, Connection::Torus);
    if (!config().denyPassthrough[dimension])
        return cablesOnLine(members, length, config().defaultConnections[dimension]);
    // Without passthrough, only neighbours can be joined.
    const LineMask positionsBeforeMembers = (members >> 1U) | ((members & 1U) != 0 ? positionBit(length - 1) : 0);
    return members & positionsBeforeMembers;
}

PerDimension<bool> DynamicTorus::passthroughAllowed() const
{
    PerDimension<bool> allowed{};
    std::ranges::transform(config().denyPassthrough, allowed.begin(), std::logical_not());
    return allowed;
}

std::optional<BlockShape> DynamicTorus::shapeWithConnections(const Coordinate& extent,
                                                             const Connections& requestedConnections) const
{
    BlockShape shape{extent, requestedConnections};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        const int length = config().shape.size[dimension];
        const bool isPartialLength = extent[dimension] > 1 && extent[dimension] < length;
        auto& connection = shape.connections[dimension];
        if (extent[dimension] == 1)
            connection = Connection::Torus;
        else if (connection == Connection::Unspecified)
            connection = isPartialLength ? config().defaultConnections[dimension] : Connection::Torus;

        const bool passesThrough = isPartialLength && connection == Connection::Torus;
        if (extent[dimension] > length || (passesThrough && config().denyPassthrough[dimension]))
            return std::nullopt;
    }
    return shape;
}

std::vector<BlockShape> DynamicTorus::shapesFor(const JobRequest& request, int midplanes) const
{
    const auto& size = config().shape.size;
    std::vector<BlockShape> shapes;
    for (const auto& extent : extentsOfVolume(midplanes, size)) {
        if (const auto shape = shapeWithConnections(extent, config().fromUserOrder(request.connections));
            shape && matchesGeometry(request, extent))
            shapes.push_back(*shape);
    }

    std::ranges::sort(shapes, {}, [&](const BlockShape& shape) {
        int partialDimensions = 0;
        int passthroughs = 0;
        for (int dimension = 0; dimension < torusDimensions; ++dimension) {
            const int extent = shape.extent[dimension];
            partialDimensions += extent < size[dimension] ? 1 : 0;
            if (extent > 1 && shape.connections[dimension] == Connection::Torus)
                passthroughs += (size[dimension] - extent) * midplanes / extent;
        }
        const bool rotated = request.geometry && shape.extent != geometryOf(request);
        return std::tuple(rotated, partialDimensions, passthroughs, shape.extent);
    });
    return shapes;
}

const std::vector<BlockShape>& DynamicTorus::cachedShapesFor(const JobRequest& request, int midplanes) const
{
    // The last entry is checked first, because planning a future start repeats one query many times.
    const ShapesKey key{midplanes, request.connections, request.geometry, request.rotate};
    if (m_lastUsedCacheEntry != nullptr && m_lastUsedCacheEntry->first == key)
        return m_lastUsedCacheEntry->second;
    const auto [cacheEntry, isNew] = m_shapesCache.try_emplace(key);
    if (isNew)
        cacheEntry->second = shapesFor(request, midplanes);
    m_lastUsedCacheEntry = &*cacheEntry;
    return cacheEntry->second;
}

std::optional<int> DynamicTorus::nextBlockSize(const JobRequest& request, int midplanes) const
{
    for (; midplanes <= config().shape.midplaneCount(); ++midplanes) {
        if (!cachedShapesFor(request, midplanes).empty())
            return midplanes;
    }
    return std::nullopt;
}

std::optional<Allocation> DynamicTorus::place(const Demand& demand, const Resources& busy) const
{
    const bool isSmall = roundedSize(demand.computeNodes) < config().computeNodesPerMidplane;
    if (isSmall && config().hasSubBlocks())
        return placeSubBlock(demand, busy);
    const FreeTorusParts freeParts(demand, busy);
    if (!isSmall)
        return placeOnWholeMidplanes(demand, freeParts);
    const auto footprint = findSmallBlock(demand, freeParts);
    return footprint ? std::optional(allocateBlock(*footprint)) : std::nullopt;
}

std::optional<Footprint> DynamicTorus::findSmallBlock(const Demand& demand, const FreeTorusParts& freeParts) const
{
    const int size = roundedSize(demand.computeNodes);
    for (const auto& block : demand.blocks) {
        if (block.footprint.computeNodes.count() == size && isReusable(block, *demand.request)
            && freeParts.hasRoomForBlock(block.footprint))
            return block.footprint;
    }
    auto midplanes = freeParts.midplanesWithRoomFor(size);
    std::ranges::stable_partition(midplanes, [avoided = bootedMidplanesToAvoid(demand) & freeParts.midplanes()](
                                                 int midplane) { return !avoided.contains(midplane); });
    for (const int midplane : midplanes) {
        const auto free = freeParts.computeNodesOn(midplane);
        for (int first = 0; first < midplaneSize; first += size) {
            const bool rangeIsFree = free.nextAbsent(first) >= first + size;
            if (rangeIsFree)
                return Footprint::inside(midplane, first, size);
        }
    }
    return std::nullopt;
}

std::optional<Allocation> DynamicTorus::placeOnWholeMidplanes(const Demand& demand,
                                                              const FreeTorusParts& freeParts) const
{
    const auto& machine = config().shape;
    if (freeParts.midplanes().count() < demand.minNodes || !freeParts.midplanes().containsAll(demand.required))
        return std::nullopt;
    const auto& shapes = cachedShapesFor(*demand.request, demand.minNodes);
    const bool needsCables = demand.minNodes > 1;
    for (const auto& block : demand.blocks) {
        const auto& footprint = block.footprint;
        const bool isWiredAsNeeded = footprint.cables.empty() != needsCables;
        if (isWiredAsNeeded && !footprint.isSmall() && freeParts.midplanes().containsAll(footprint.midplanes)
            && footprint.midplanes.count() == demand.minNodes && freeParts.hasRoomForBlock(footprint)
            && isReusable(block, *demand.request)
            && std::ranges::count(shapes, BlockShape{machine.extentOf(footprint.midplanes), footprint.connections}) > 0)
            return allocateBlock(footprint);
    }

    const Bitset noCables;
    const auto placeAmong = [&](const Bitset& midplanes) -> std::optional<Allocation> {
        const auto& found =
            m_searches.find({&shapes, midplanes, needsCables ? freeParts.takenCables() : noCables, demand.required});
        if (!found)
            return std::nullopt;
        return allocateBlock(*found);
    };
    auto allocation = placeAmong(freeParts.midplanes());
    if (!allocation || !demand.startsNow)
        return allocation;
    const auto booted = bootedMidplanesToAvoid(demand);
    if (const auto unbootedMidplanes = freeParts.midplanes() - booted;
        allocation->footprint.midplanes.intersects(booted) && unbootedMidplanes.count() >= demand.minNodes) {
        if (auto unbootedAllocation = placeAmong(unbootedMidplanes))
            allocation = std::move(unbootedAllocation);
    }
    return allocation;
}

std::string DynamicTorus::whyItCannotFit(const Demand& demand) const
{
    const auto& request = *demand.request;
    const auto machineSizeText = config().textOf(config().shape.size);
    if (const int size = roundedSize(demand.computeNodes); size < config().computeNodesPerMidplane)
        return fmt::format("no block of {} c-nodes can be made of those that the job may use", size);
    if (!shapesFor(request, demand.minNodes).empty())
        return fmt::format("no block of {} midplane(s) can be made of those that the job may use", demand.minNodes);
    const bool deniesPassthrough = std::ranges::count(config().denyPassthrough, true) > 0;
    const std::string_view hint = deniesPassthrough ? " (DenyPassthrough rules out short tori; a mesh may fit)" : "";
    if (const auto geometry = geometryOf(request)) {
        return fmt::format("a block of {} midplanes doesn't fit this {} machine{}{}", config().textOf(*geometry),
                           machineSizeText, request.rotate ? "" : " without rotating", hint);
    }
    const auto next = nextBlockSize(request, demand.minNodes).value_or(config().shape.midplaneCount());
    return fmt::format("no block of this {} machine has {} midplanes{}; the next size is {} c-nodes", machineSizeText,
                       demand.minNodes, hint, next * config().computeNodesPerMidplane);
}

} // namespace toroid
