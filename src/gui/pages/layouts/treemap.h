// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/layout.h"

#include <QRectF>

#include <span>

namespace toroid {

/// Divides the area into nearly square rectangles in proportion to the weights, by the squarified treemap method of
/// Bruls, Huizing and van Wijk. The result is in the order of the weights, which must be positive.
std::vector<QRectF> squarified(std::span<const double> weights, QRectF area);

/// Divides the area into a grid of equal, nearly square rectangles, in reading order.
std::vector<QRectF> equalTiles(int count, const QRectF& area);

/// Nested tiles for an entity and its descendants. A tile's area is proportional to its number of leaves.
struct Treemap {
    static constexpr double headerHeight = 17;
    /// Stands for an entity that would enclose all of a layout's roots.
    static constexpr int allRoots = -1;

    struct Tile {
        int entity = 0;
        /// The index of the enclosing tile, or -1 for the outermost tile.
        int parent = -1;
        QRectF area;
        /// True if the children have tiles of their own.
        bool isOpen = false;
        /// True if there is room for the name above the children's tiles.
        bool hasHeader = false;
    };

    /// Each tile comes after its parent. Entities that would be too small to see have no tile.
    std::vector<Tile> tiles;

    /// `top` is the entity that fills the area, or `allRoots`.
    static Treemap of(const Layout& layout, int top, QRectF area);

    /// Returns the innermost tile at the point, or null outside the map.
    [[nodiscard]] const Tile* tileAt(QPointF point) const;
};

} // namespace toroid
