// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/block_finder.h"

#include <algorithm>
#include <bit>

namespace toroid {
namespace {

constexpr std::uint8_t midplaneFree = 1U << torusDimensions;
constexpr std::uint8_t allCablesFree = midplaneFree - 1;

constexpr std::uint8_t cableFree(int dimension)
{
    return static_cast<std::uint8_t>(1U << dimension);
}

/// The product of the sizes in the dimensions after this one.
int volumeAfter(int dimension, const Coordinate& size)
{
    int volume = 1;
    while (++dimension < torusDimensions)
        volume *= size[dimension];
    return volume;
}

LineMask consecutive(int first, int count, int length)
{
    const auto run = wholeLine(count);
    return ((run << first) | (run >> (length - first))) & wholeLine(length);
}

} // namespace

BlockFinder::BlockFinder(const TorusShape& machine, const Bitset& freeMidplanes, const Bitset& busyCables)
    : m_machine(machine)
    , m_free(machine.midplaneCount(), allCablesFree)
{
    for (const int midplane : freeMidplanes)
        m_free[midplane] |= midplaneFree;
    for (const int index : busyCables) {
        const auto cable = machine.cableAt(index);
        m_free[cable.midplane] &= ~cableFree(cable.dimension);
    }
}

std::optional<BlockPositions> BlockFinder::find(const BlockShape& shape, const Bitset& requiredMidplanes,
                                                const PerDimension<bool>& gapsAllowed)
{
    m_shape = shape;
    m_gapsAllowed = gapsAllowed;
    m_triesLeft = mostGappedTries;
    m_required = BlockPositions::around(requiredMidplanes, {}, m_machine).positions;

    m_start = m_free;
    dropCellsOnTakenLines();
    if (!search(0, m_start))
        return std::nullopt;
    return BlockPositions{m_chosen, shape.connections};
}

/// A torus needs its whole lines whichever positions it picks. Knowing that first cuts the search short.
void BlockFinder::dropCellsOnTakenLines()
{
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (m_shape.extent[dimension] < 2 || m_shape.connections[dimension] != Connection::Torus)
            continue;
        const int stride = volumeAfter(dimension, m_machine.size);
        const int span = stride * m_machine.size[dimension];
        for (int base = 0; base < m_machine.midplaneCount(); base += span) {
            for (int first = base; first < base + stride; ++first) {
                Cell line = cableFree(dimension);
                for (int cell = first; cell < base + span; cell += stride)
                    line &= m_start[cell];
                for (int cell = first; line == 0 && cell < base + span; cell += stride)
                    m_start[cell] &= allCablesFree;
            }
        }
    }
}

bool BlockFinder::search(int dimension, Grid grid)
{
    if (dimension == torusDimensions)
        return true;

    const int length = m_machine.size[dimension];
    const int extent = m_shape.extent[dimension];
    LineMask candidates = 0;
    for (int position = 0; position < length; ++position)
        candidates |= fold(dimension, grid, positionBit(position), 0) ? positionBit(position) : 0;
    const auto required = m_required[dimension];
    if (std::popcount(candidates) < extent || (required & ~candidates) != 0 || std::popcount(required) > extent)
        return false;

    for (int first = 0; first < (extent == length ? 1 : length); ++first) {
        const auto positions = consecutive(first, extent, length);
        if ((positions & ~candidates) == 0 && (required & ~positions) == 0 && tryPositions(dimension, grid, positions))
            return true;
    }
    const bool canHaveGaps = m_gapsAllowed[dimension] && extent > 1 && extent < length - 1;
    return canHaveGaps && searchWithGaps(dimension, grid, required, candidates & ~required);
}

bool BlockFinder::searchWithGaps(int dimension, Grid grid, LineMask chosen, LineMask candidates)
{
    const int missing = m_shape.extent[dimension] - std::popcount(chosen);
    if (missing == 0) {
        // Consecutive sets have failed already.
        const auto meshCables = cablesOnLine(chosen, m_machine.size[dimension], Connection::Mesh);
        return std::popcount(meshCables) >= m_shape.extent[dimension] && tryPositions(dimension, grid, chosen);
    }
    while (std::popcount(candidates) >= missing && --m_triesLeft > 0) {
        const auto next = positionBit(std::countr_zero(candidates));
        candidates &= ~next;
        if (fold(dimension, grid, chosen | next, 0) && searchWithGaps(dimension, grid, chosen | next, candidates))
            return true;
    }
    return false;
}

bool BlockFinder::tryPositions(int dimension, Grid grid, LineMask positions)
{
    m_chosen[dimension] = positions;
    const auto cables = cablesOnLine(positions, m_machine.size[dimension], m_shape.connections[dimension]);
    return fold(dimension, grid, positions, cables) && search(dimension + 1, m_folded[dimension]);
}

/// Leaves the folded grid in m_folded, and says whether enough of it is free for the rest of the shape.
bool BlockFinder::fold(int dimension, Grid grid, LineMask positions, LineMask cables)
{
    const auto sliceSize = grid.size() / m_machine.size[dimension];
    auto& folded = m_folded[dimension];
    folded.assign(sliceSize, midplaneFree | allCablesFree);
    for (auto rest = positions | cables; rest != 0; rest &= rest - 1) {
        const int position = std::countr_zero(rest);
        const auto slice = grid.subspan(position * sliceSize, sliceSize);
        if ((positions & positionBit(position)) != 0)
            std::ranges::transform(folded, slice, folded.begin(), std::bit_and());
        if ((cables & positionBit(position)) != 0) {
            std::ranges::transform(folded, slice, folded.begin(), [&](Cell result, Cell cell) {
                // Without its midplane, a cell may still pass cables of later dimensions through.
                return static_cast<Cell>((cell & cableFree(dimension)) != 0 ? result : result & allCablesFree);
            });
        }
    }
    const auto freeCells = std::ranges::count_if(folded, [](Cell cell) { return (cell & midplaneFree) != 0; });
    return freeCells >= volumeAfter(dimension, m_shape.extent);
}

} // namespace toroid
