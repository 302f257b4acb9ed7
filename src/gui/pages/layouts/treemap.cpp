// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/treemap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toroid {
namespace {

constexpr double minTileArea = 6;
constexpr QSizeF minSizeWithHeader{44, 52};

/// Returns the worst aspect ratio in a strip of length `side` whose rectangles have a total area of `sum`.
double worstRatio(double largest, double smallest, double sum, double side)
{
    const double thickness = sum / side;
    return std::max(largest / (thickness * thickness), thickness * thickness / smallest);
}

/// Returns the number of leaves under the entity. `weights` caches the results, with 0 for those not yet known.
double countLeaves(const std::vector<LayoutEntity>& entities, int entity, std::vector<double>& weights)
{
    if (weights[entity] == 0) {
        double sum = 0;
        for (const int child : entities[entity].children)
            sum += countLeaves(entities, child, weights);
        // An entity counts under each of its parents, which can double the weight at every level.
        constexpr double maxWeight = 1e15;
        weights[entity] = std::clamp(sum, 1.0, maxWeight);
    }
    return weights[entity];
}

} // namespace

std::vector<QRectF> squarified(std::span<const double> weights, QRectF area)
{
    std::vector<QRectF> rectangles(weights.size());
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t item) { return weights[item]; });
    const double scale = area.width() * area.height() / std::reduce(weights.begin(), weights.end());
    const auto areaAt = [&](std::size_t index) { return weights[order[index]] * scale; };

    for (std::size_t first = 0, end = 0; first < order.size() && !area.isEmpty(); first = end) {
        const bool isColumn = area.width() > area.height();
        const double side = isColumn ? area.height() : area.width();
        double sum = areaAt(first);
        for (end = first + 1; end < order.size()
                              && worstRatio(areaAt(first), areaAt(end), sum + areaAt(end), side)
                                     <= worstRatio(areaAt(first), areaAt(end - 1), sum, side);
             ++end)
            sum += areaAt(end);

        const double thickness = sum / side;
        double offsetInStrip = 0;
        for (auto index = first; index < end; ++index) {
            const double length = areaAt(index) / thickness;
            rectangles[order[index]] = isColumn ? QRectF(area.left(), area.top() + offsetInStrip, thickness, length)
                                                : QRectF(area.left() + offsetInStrip, area.top(), length, thickness);
            offsetInStrip += length;
        }
        area.adjust(isColumn ? thickness : 0, isColumn ? 0 : thickness, 0, 0);
    }
    return rectangles;
}

std::vector<QRectF> equalTiles(int count, const QRectF& area)
{
    // The cost of empty places in the last row, relative to that of tiles that aren't square.
    constexpr double emptyFractionWeight = 6;
    const auto rowsFor = [&](int columns) { return (count + columns - 1) / columns; };
    const auto costOf = [&](int columns) {
        const double aspect = (area.width() / columns) / (area.height() / rowsFor(columns));
        const double emptyFraction = 1 - count / static_cast<double>(columns * rowsFor(columns));
        return std::abs(std::log(aspect)) + emptyFractionWeight * emptyFraction;
    };
    int columns = 1;
    for (int candidate = 2; candidate <= std::min<double>(count, area.width()); ++candidate)
        columns = costOf(candidate) < costOf(columns) ? candidate : columns;

    const QSizeF size(area.width() / columns, area.height() / rowsFor(columns));
    std::vector<QRectF> tiles;
    tiles.reserve(count);
    for (int index = 0; index < count; ++index) {
        const auto [row, column] = std::div(index, columns);
        tiles.emplace_back(area.topLeft() + QPointF(column * size.width(), row * size.height()), size);
    }
    return tiles;
}

Treemap Treemap::of(const Layout& layout, int top, QRectF area)
{
    const auto& entities = layout.entities();
    std::vector<double> weights(entities.size());
    Treemap map{{{top, -1, area}}};
    for (int index = 0; index < std::ssize(map.tiles); ++index) {
        auto& tile = map.tiles[index];
        const auto& children = tile.entity == allRoots ? layout.roots() : entities[tile.entity].children;
        const bool hasHeader = index > 0 && tile.area.width() >= minSizeWithHeader.width()
                               && tile.area.height() >= minSizeWithHeader.height();
        const auto childrenArea = index == 0  ? tile.area
                                  : hasHeader ? tile.area.adjusted(2, headerHeight, -4, -4)
                                              : tile.area.adjusted(0, 0, -1, -1);
        if (children.empty() || childrenArea.isEmpty()
            || childrenArea.width() * childrenArea.height() < minTileArea * static_cast<double>(children.size()))
            continue;
        tile.isOpen = true;
        tile.hasHeader = hasHeader;

        std::vector<double> childWeights;
        childWeights.reserve(children.size());
        for (const int child : children)
            childWeights.push_back(countLeaves(entities, child, weights));
        // Equal siblings, such as the nodes of a rack, keep their order and line up in rows and columns.
        const bool areEqual = std::ranges::adjacent_find(childWeights, std::not_equal_to()) == childWeights.end();
        const auto areas = areEqual ? equalTiles(static_cast<int>(children.size()), childrenArea)
                                    : squarified(childWeights, childrenArea);
        for (std::size_t child = 0; child < children.size(); ++child)
            map.tiles.push_back({children[child], index, areas[child]});
    }
    return map;
}

const Treemap::Tile* Treemap::tileAt(QPointF point) const
{
    const Tile* innermost = nullptr;
    for (const auto& tile : tiles)
        innermost = tile.area.contains(point) ? &tile : innermost;
    return innermost;
}

} // namespace toroid
