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

int freeMidplanesIn(std::span<const std::uint8_t> cells)
{
    int count = 0;
    for (const auto cell : cells)
        count += cell / midplaneFree;
    return count;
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
    , m_takenLines(m_free.size())
    , m_start(m_free.size())
{
    const std::span cells(m_free);
    freeMidplanes.forEachRun([&](int first, int end) {
        std::ranges::fill(cells.subspan(first, end - first), midplaneFree | allCablesFree);
    });
    busyCables.forEachRun([&](int first, int end) {
        for (auto cable = machine.cableAt(first); first < end; ++first) {
            cells[cable.midplane] &= ~cableFree(cable.dimension);
            cable = ++cable.midplane < std::ssize(cells) ? cable : Cable{0, cable.dimension + 1};
        }
    });
    for (int dimension = 0; dimension < torusDimensions; ++dimension)
        m_folded[dimension].resize(volumeAfter(dimension, machine.size));
    findTakenLines();
}

void BlockFinder::findTakenLines()
{
    const Grid cells(m_free);
    const std::span taken(m_takenLines);
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        const auto stride = m_folded[dimension].size();
        const auto span = stride * m_machine.size[dimension];
        for (std::size_t base = 0; base < cells.size() && span > stride; base += span) {
            for (auto first = base; first < base + stride; ++first) {
                auto cell = first;
                while (cell < base + span && (cells[cell] & cableFree(dimension)) != 0)
                    cell += stride;
                for (cell = cell < base + span ? first : cell; cell < base + span; cell += stride)
                    taken[cell] |= cableFree(dimension);
            }
        }
    }
}

std::optional<BlockPositions> BlockFinder::find(const BlockShape& shape, const Bitset& requiredMidplanes,
                                                const PerDimension<bool>& gapsAllowed)
{
    m_shape = shape;
    m_gapsAllowed = gapsAllowed;
    m_triesLeft = mostGappedTries;
    m_required = BlockPositions::around(requiredMidplanes, {}, m_machine).positions;

    if (!dropCellsOnTakenLines() || !search(0, m_start))
        return std::nullopt;
    return BlockPositions{m_chosen, shape.connections};
}

/// A torus needs its whole lines whichever positions it picks. Knowing that first cuts the search short. False if too
/// few cells are left.
bool BlockFinder::dropCellsOnTakenLines()
{
    Cell needed = 0;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (m_shape.extent[dimension] > 1 && m_shape.connections[dimension] == Connection::Torus)
            needed |= cableFree(dimension);
    }
    std::transform(m_free.begin(), m_free.end(), m_takenLines.begin(), m_start.begin(),
                   [needed](Cell cell, Cell taken) {
                       return static_cast<Cell>((taken & needed) != 0 ? cell & allCablesFree : cell);
                   });
    return freeMidplanesIn(m_start) >= volumeOf(m_shape.extent);
}

bool BlockFinder::search(int dimension, Grid grid)
{
    if (dimension == torusDimensions)
        return true;

    const int length = m_machine.size[dimension];
    const int extent = m_shape.extent[dimension];
    LineMask candidates = 0;
    const auto sliceSize = m_folded[dimension].size();
    const int needed = volumeAfter(dimension, m_shape.extent);
    for (int position = 0; position < length; ++position)
        candidates |=
            freeMidplanesIn(grid.subspan(position * sliceSize, sliceSize)) >= needed ? positionBit(position) : 0;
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
    const std::span folded(m_folded[dimension]);
    const auto sliceSize = folded.size();
    std::ranges::fill(folded, midplaneFree | allCablesFree);
    for (auto rest = positions | cables; rest != 0; rest &= rest - 1) {
        const int position = std::countr_zero(rest);
        const auto slice = grid.subspan(position * sliceSize, sliceSize);
        if ((positions & positionBit(position)) != 0)
            std::transform(folded.begin(), folded.end(), slice.begin(), folded.begin(), std::bit_and());
        if ((cables & positionBit(position)) != 0) {
            std::transform(
                folded.begin(), folded.end(), slice.begin(), folded.begin(), [dimension](Cell result, Cell cell) {
                    // Without its midplane, a cell may still pass cables of later dimensions through.
                    return static_cast<Cell>((cell & cableFree(dimension)) != 0 ? result : result & allCablesFree);
                });
        }
    }
    return freeMidplanesIn(folded) >= volumeAfter(dimension, m_shape.extent);
}

} // namespace toroid
