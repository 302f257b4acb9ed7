// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_grid.h"

#include "cluster/midplane.h"

#include <algorithm>

namespace toroid {
namespace {

/// Halves the face alternately across and down, so that every aligned range of c-nodes is a rectangle.
void addParts(const Bitset& computeNodes, int first, int count, const QRectF& area, std::vector<QRectF>& parts)
{
    const int firstMember = computeNodes.next(first);
    if (firstMember == Bitset::none || firstMember >= first + count)
        return;
    if (computeNodes.nextAbsent(first) >= first + count) {
        parts.push_back(area);
        return;
    }
    const bool isTall = area.height() >= area.width();
    const QRectF half(area.topLeft(),
                      isTall ? QSizeF(area.width(), area.height() / 2) : QSizeF(area.width() / 2, area.height()));
    addParts(computeNodes, first, count / 2, half, parts);
    addParts(computeNodes, first + count / 2, count / 2, half.translated(area.bottomRight() - half.bottomRight()),
             parts);
}

} // namespace

int TorusGrid::nodeAt(int cell) const
{
    if (!nodeTorus)
        return cell;
    const auto coordinate = shape.coordinateOf(cell);
    return nodeTorus
        ->nodes[nodeTorus->cellAt({coordinate[dimensionX], coordinate[dimensionY], coordinate[dimensionZ]})];
}

Bitset TorusGrid::cellsOf(const Bitset& nodes) const
{
    if (!nodeTorus)
        return nodes & Bitset::filled(shape.midplaneCount());
    Bitset cells;
    for (int cell = 0; cell < shape.midplaneCount() && !nodes.empty(); ++cell) {
        if (const int node = nodeAt(cell); node != Bitset::none && nodes.contains(node))
            cells.insert(cell);
    }
    return cells;
}

Bitset TorusGrid::nodesIn(const Bitset& cells) const
{
    Bitset nodes;
    for (const int cell : cells) {
        if (const int node = nodeAt(cell); node != Bitset::none)
            nodes.insert(node);
    }
    return nodes;
}

Bitset TorusGrid::linksBetween(const Bitset& cells) const
{
    Bitset links;
    for (const int cell : cells) {
        for (int dimension = dimensionX; dimension < torusDimensions; ++dimension) {
            const Cable link{cell, dimension};
            const int neighbour = shape.farEnd(link);
            // In a ring of one or two cells, the wrap-around joins no new pair.
            const bool isRedundant = neighbour <= cell && shape.size[dimension] <= 2;
            if (cells.contains(neighbour) && !isRedundant)
                links.insert(shape.indexOf(link));
        }
    }
    return links;
}

Bitset cellsOfBox(const Coordinate& low, const Coordinate& extent, const TorusShape& shape)
{
    const TorusShape box{extent};
    Bitset cells;
    for (int index = 0; index < box.midplaneCount(); ++index) {
        auto coordinate = box.coordinateOf(index);
        for (int dimension = 0; dimension < torusDimensions; ++dimension)
            coordinate[dimension] = (low[dimension] + coordinate[dimension]) % shape.size[dimension];
        cells.insert(shape.midplaneAt(coordinate));
    }
    return cells;
}

std::vector<TorusBox> boxesOf(Bitset cells, const TorusShape& shape)
{
    std::vector<TorusBox> boxes;
    while (!cells.empty()) {
        TorusBox box{shape.coordinateOf(cells.next(0))};
        for (int dimension = torusDimensions - 1; dimension > dimensionA; --dimension) {
            auto longer = box.extent;
            while (box.low[dimension] + ++longer[dimension] <= shape.size[dimension]
                   && cells.containsAll(cellsOfBox(box.low, longer, shape)))
                box.extent = longer;
        }
        cells -= cellsOfBox(box.low, box.extent, shape);
        boxes.push_back(box);
    }
    return boxes;
}

std::vector<QRectF> partsOf(const Bitset& computeNodes)
{
    std::vector<QRectF> parts;
    addParts(computeNodes, 0, midplaneSize, wholeFace, parts);
    std::ranges::stable_sort(parts, std::greater(), [](const QRectF& part) { return part.width() * part.height(); });
    return parts;
}

} // namespace toroid
