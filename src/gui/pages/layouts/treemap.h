// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "layouts/description.h"

#include <QRectF>

#include <span>

namespace toroid {

/// Divides the area in proportion to the weights, into rectangles that are as near to squares as the method of Bruls,
/// Huizing and van Wijk gets them. They are in the order of the weights, which must be positive.
std::vector<QRectF> squarified(std::span<const double> weights, QRectF area);

/// Nested tiles for an entity and all that is below it, each as large as the number of its leaves.
struct Treemap {
    static constexpr double headerHeight = 17;

    struct Tile {
        int entity = 0;
        /// The place of the tile that it lies in; -1 for the outermost.
        int parent = -1;
        QRectF area;
        /// Whether its children have tiles, and whether there is room for its name above them.
        bool isOpen = false;
        bool hasHeader = false;
    };

    /// Each comes after the one that it lies in. Entities that would be too small to see have none.
    std::vector<Tile> tiles;

    static Treemap of(const std::vector<LayoutEntity>& entities, int top, QRectF area);

    /// The innermost; null outside the map.
    [[nodiscard]] const Tile* tileAt(QPointF point) const;
};

} // namespace toroid
