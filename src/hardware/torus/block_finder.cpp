// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/block_finder.h"

#include <algorithm>
#include <bit>

namespace toroid {
namespace {

constexpr std::uint8_t midplaneFreeBit = 1U << torusDimensions;
constexpr std::uint8_t allCableFreeBits = midplaneFreeBit - 1;

constexpr std::uint8_t cableFreeBit(int dimension)
{
    return static_cast<std::uint8_t>(1U << dimension);
}

/// Returns the product of the sizes in the dimensions after this one.
int volumeAfter(int dimension, const Coordinate& size)
{
    int volume = 1;
    while (++dimension < torusDimensions)
        volume *= size[dimension];
    return volume;
}

int freeMidplanesIn(std::span<const std::uint8_t> cells)
{
    int count = 0;
    for (const auto cell : cells)
        count += cell / midplaneFreeBit; // 0 or 1, because midplaneFreeBit is the highest bit in use
    return count;
}

/// Returns `count` positions from `first` on, wrapping round the end of a line of `length`.
LineMask consecutivePositions(int first, int count, int length)
{
    const auto range = wholeLine(count);
    return ((range << first) | (range >> (length - first))) & wholeLine(length);
}

} // namespace

BlockFinder::BlockFinder(const TorusLines& lines, const Bitset& freeMidplanes, Bitset busyCables)
    : m_machine(lines.shape())
    , m_busyCables(std::move(busyCables))
    , m_startGrid(m_machine.midplaneCount())
{
    const auto lineOfCable = lines.lineOfCables();
    absl::InlinedVector<bool, torusDimensions * maxInlineMidplanes> lineIsBusyStorage(lineOfCable.size());
    const std::span lineIsBusy(lineIsBusyStorage);
    m_busyCables.forEachRange([&](int first, int end) {
        for (const int line : lineOfCable.subspan(first, end - first))
            lineIsBusy[line] = true;
    });
    const auto midplaneCount = m_startGrid.size();
    freeMidplanes.forEachRange([&](int first, int end) {
        for (int midplane = first; midplane < end; ++midplane) {
            Cell linesWithBusyCable = 0;
            for (int dimension = 0; dimension < torusDimensions; ++dimension)
                linesWithBusyCable |=
                    lineIsBusy[lineOfCable[dimension * midplaneCount + midplane]] ? cableFreeBit(dimension) : 0;
            m_freeMidplanes.push_back({midplane, linesWithBusyCable});
        }
    });
    for (int dimension = 0; dimension < torusDimensions; ++dimension)
        m_folded[dimension].resize(volumeAfter(dimension, m_machine.size));
}

std::optional<BlockPositions> BlockFinder::find(const BlockShape& shape, const Bitset& requiredMidplanes,
                                                const PerDimension<bool>& passthroughAllowed)
{
    m_shape = shape;
    m_passthroughAllowed = passthroughAllowed;
    m_gappedTriesLeft = maxGappedTries;
    if (!fillStartGrid())
        return std::nullopt;
    m_requiredPositions = BlockPositions::around(requiredMidplanes, {}, m_machine).positions;
    if (!search(0, m_startGrid))
        return std::nullopt;
    return BlockPositions{m_chosenPositions, shape.connections};
}

/// Fills m_startGrid with the grid that the search begins from, and returns false if too few midplanes are usable. A
/// torus connection needs its whole lines whichever positions it uses, so single cables matter only for a mesh.
bool BlockFinder::fillStartGrid()
{
    Cell wholeLinesNeeded = 0;
    bool hasMesh = false;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (m_shape.extent[dimension] > 1 && m_shape.connections[dimension] == Connection::Torus)
            wholeLinesNeeded |= cableFreeBit(dimension);
        else if (m_shape.extent[dimension] > 1)
            hasMesh = true;
    }
    const auto hasFreeLines = [wholeLinesNeeded](FreeMidplane midplane) {
        return (midplane.linesWithBusyCable & wholeLinesNeeded) == 0;
    };
    if (std::ranges::count_if(m_freeMidplanes, hasFreeLines) < volumeOf(m_shape.extent))
        return false;

    const std::span cells(m_startGrid);
    std::ranges::fill(cells, allCableFreeBits);
    for (const auto midplane : m_freeMidplanes)
        cells[midplane.number] |= hasFreeLines(midplane) ? midplaneFreeBit : 0;
    if (hasMesh) {
        m_busyCables.forEachRange([&](int first, int end) {
            for (auto cable = m_machine.cableAt(first); first < end; ++first) {
                cells[cable.midplane] &= ~cableFreeBit(cable.dimension);
                // Steps to the cable with the next index, which avoids the division in cableAt().
                cable = ++cable.midplane < std::ssize(cells) ? cable : Cable{0, cable.dimension + 1};
            }
        });
    }
    return true;
}

bool BlockFinder::search(int dimension, Grid grid)
{
    if (dimension == torusDimensions)
        return true;

    const int length = m_machine.size[dimension];
    const int extent = m_shape.extent[dimension];
    LineMask candidatePositions = 0;
    const auto sliceSize = m_folded[dimension].size();
    const int neededMidplanes = volumeAfter(dimension, m_shape.extent);
    for (int position = 0; position < length; ++position)
        candidatePositions |= freeMidplanesIn(grid.subspan(position * sliceSize, sliceSize)) >= neededMidplanes
                                  ? positionBit(position)
                                  : 0;
    const auto required = m_requiredPositions[dimension];
    if (std::popcount(candidatePositions) < extent || (required & ~candidatePositions) != 0
        || std::popcount(required) > extent)
        return false;

    for (int first = 0; first < (extent == length ? 1 : length); ++first) {
        const auto positions = consecutivePositions(first, extent, length);
        if ((positions & ~candidatePositions) == 0 && (required & ~positions) == 0
            && tryPositions(dimension, grid, positions))
            return true;
    }
    const bool canHaveGaps = m_passthroughAllowed[dimension] && extent > 1 && extent < length - 1;
    return canHaveGaps && searchWithGaps(dimension, grid, required, candidatePositions & ~required);
}

bool BlockFinder::searchWithGaps(int dimension, Grid grid, LineMask chosenPositions, LineMask candidatePositions)
{
    const int missingPositions = m_shape.extent[dimension] - std::popcount(chosenPositions);
    if (missingPositions == 0) {
        // search() has already tried the consecutive sets, so only a set with a gap is tried here.
        const auto meshCables = cablesOnLine(chosenPositions, m_machine.size[dimension], Connection::Mesh);
        const bool hasGap = std::popcount(meshCables) >= m_shape.extent[dimension];
        return hasGap && tryPositions(dimension, grid, chosenPositions);
    }
    while (std::popcount(candidatePositions) >= missingPositions && --m_gappedTriesLeft > 0) {
        const auto next = positionBit(std::countr_zero(candidatePositions));
        candidatePositions &= ~next;
        if (fold(dimension, grid, chosenPositions | next, 0)
            && searchWithGaps(dimension, grid, chosenPositions | next, candidatePositions))
            return true;
    }
    return false;
}

bool BlockFinder::tryPositions(int dimension, Grid grid, LineMask positions)
{
    m_chosenPositions[dimension] = positions;
    const auto cables = cablesOnLine(positions, m_machine.size[dimension], m_shape.connections[dimension]);
    return fold(dimension, grid, positions, cables) && search(dimension + 1, m_folded[dimension]);
}

/// Combines the grid's slices at `positions` into m_folded[dimension], in which a cell is free only if its midplanes
/// and the `cables` between them are. Returns whether enough cells are free for the shape's later dimensions.
bool BlockFinder::fold(int dimension, Grid grid, LineMask positions, LineMask cables)
{
    const std::span folded(m_folded[dimension]);
    const auto sliceSize = folded.size();
    std::ranges::fill(folded, midplaneFreeBit | allCableFreeBits);
    for (auto remainingPositions = positions | cables; remainingPositions != 0;
         remainingPositions &= remainingPositions - 1) {
        const int position = std::countr_zero(remainingPositions);
        const auto slice = grid.subspan(position * sliceSize, sliceSize);
        if ((positions & positionBit(position)) != 0) {
            for (std::size_t i = 0; i < sliceSize; ++i)
                folded[i] &= slice[i];
        }
        if ((cables & positionBit(position)) != 0) {
            // A cell whose midplane is unavailable may still pass the cables of later dimensions through.
            for (std::size_t i = 0; i < sliceSize; ++i)
                folded[i] = (slice[i] & cableFreeBit(dimension)) != 0 ? folded[i] : folded[i] & allCableFreeBits;
        }
    }
    return freeMidplanesIn(folded) >= volumeAfter(dimension, m_shape.extent);
}

} // namespace toroid
