// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/wiring.h"

#include <bit>

namespace toroid {
namespace {

void forEachPosition(LineMask mask, const auto& visit)
{
    for (; mask != 0; mask &= mask - 1)
        visit(std::countr_zero(mask));
}

/// Inserts `offset` plus the number of each midplane whose coordinates are all among `positions`.
void insertEveryCombination(Bitset& set, int offset, const TorusShape& shape, const PerDimension<LineMask>& positions)
{
    forEachPosition(positions[0], [&](int a) {
        forEachPosition(positions[1], [&](int x) {
            forEachPosition(positions[2], [&](int y) {
                forEachPosition(positions[3], [&](int z) { set.insert(offset + shape.midplaneAt({a, x, y, z})); });
            });
        });
    });
}

} // namespace

LineMask cablesOnLine(LineMask members, int length, Connection connection)
{
    if (std::popcount(members) < 2)
        return 0;
    if (connection == Connection::Torus)
        return wholeLine(length);

    // The walk begins from the last member, one lap back, so that the gap across the wrap-around is measured first.
    int previous = static_cast<int>(std::bit_width(members)) - 1 - length;
    int widestGapStart = 0;
    int widestGap = 0;
    forEachPosition(members, [&](int position) {
        if (position - previous > widestGap) {
            widestGap = position - previous;
            widestGapStart = previous + length;
        }
        previous = position;
    });

    LineMask cables = wholeLine(length);
    for (int step = 0; step < widestGap; ++step)
        cables &= ~positionBit((widestGapStart + step) % length);
    return cables;
}

TorusLines::TorusLines(const TorusShape& shape)
    : m_shape(shape)
{
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        for (int midplane = 0; midplane < shape.midplaneCount(); ++midplane) {
            auto first = shape.coordinateOf(midplane);
            first[dimension] = 0;
            m_lineOfCables.push_back(shape.indexOf({shape.midplaneAt(first), dimension}));
        }
    }
}

Bitset BlockPositions::midplanes(const TorusShape& shape) const
{
    Bitset set;
    insertEveryCombination(set, 0, shape, positions);
    return set;
}

Bitset BlockPositions::cables(const TorusShape& shape) const
{
    Bitset set;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        auto origins = positions;
        origins[dimension] = cablesOnLine(positions[dimension], shape.size[dimension], connections[dimension]);
        insertEveryCombination(set, shape.indexOf({0, dimension}), shape, origins);
    }
    return set;
}

Footprint BlockPositions::footprint(const TorusShape& shape) const
{
    Footprint result{.midplanes = midplanes(shape), .cables = cables(shape)};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (std::popcount(positions[dimension]) > 1)
            result.connections[dimension] = connections[dimension];
    }
    return result;
}

BlockPositions BlockPositions::around(const Bitset& midplanes, const Connections& connections, const TorusShape& shape)
{
    BlockPositions block{.connections = connections};
    for (const int midplane : midplanes) {
        const auto coordinate = shape.coordinateOf(midplane);
        for (int dimension = 0; dimension < torusDimensions; ++dimension)
            block.positions[dimension] |= positionBit(coordinate[dimension]);
    }
    return block;
}

} // namespace toroid
