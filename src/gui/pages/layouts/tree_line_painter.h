// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/visible_tree.h"

class QPainter;

namespace toroid {

class LayoutTree;

/// Paints a tree's edges and links. The painter's coordinates must be the geometry's.
class TreeLinePainter {
public:
    TreeLinePainter(QPainter& painter, const LayoutTree& tree, const TreeGeometry& geometry, const QRectF& view);

    void paintEdges(std::vector<TreeGeometry::Edge> edges);
    void paintLinks(const std::vector<VisibleTree::Link>& links);

private:
    using Box = TreeGeometry::Box;

    void paintEdge(const Box& parent, const Box& child, bool isHighlighted);
    [[nodiscard]] bool isOnMarkedPath(const Box& box) const;
    /// Clamps the y coordinate of a line's end to a short distance above or below the view.
    [[nodiscard]] double nearView(double y) const;

    QPainter& m_painter;
    const LayoutTree& m_tree;
    const TreeGeometry& m_geometry;
    QRectF m_view;
};

} // namespace toroid
