// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/layout_tree.h"
#include "gui/pages/layouts/visible_tree.h"

#include <QFont>

class QPainter;

namespace toroid {

/// Paints the part of a tree that lies in the view. The painter's coordinates must be the geometry's.
class TreePainter {
public:
    TreePainter(QPainter& painter, const LayoutTree& tree, const TreeGeometry& geometry, const QRectF& view);

    void paint(const VisibleTree& visible);

private:
    using Box = TreeGeometry::Box;

    void paintBox(const Box& box);
    void paintBar(int entity, const QRectF& area);
    void paintLabel(int entity, const QRectF& area, const QColor& ink);
    void paintHandle(int entity, const QRectF& area);
    void paintGrid(const Box& grid);
    void paintCell(int entity, const QRectF& area);
    void paintLabelledLeaf(int entity, const QRectF& area);
    void paintCurrent();

    /// Returns the colour, faded if some entities are marked and this one is on the path to none of them.
    [[nodiscard]] QColor faded(const QColor& colour, int entity) const;

    QPainter& m_painter;
    const LayoutTree& m_tree;
    const LayoutContent& m_content;
    const TreeGeometry& m_geometry;
    QRectF m_view;
    QFont m_font;
    QFont m_boldFont;
    QFont m_smallFont;
};

} // namespace toroid
