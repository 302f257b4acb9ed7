// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/tree_geometry.h"

#include <QLineF>

namespace toroid {

/// The boxes and lines of a tree that one view draws, and how many lines it leaves out.
struct VisibleTree {
    /// More shared edges or links than this would hide each other. Those that touch the current entity are counted
    /// separately, against the same limit.
    static constexpr int maxExtraLines = 300;

    struct Link {
        QLineF line;
        bool touchesCurrentEntity = false;
    };

    std::vector<int> boxes;
    std::vector<TreeGeometry::Edge> edges;
    std::vector<Link> links;
    int omittedSharedEdges = 0;
    int omittedLinks = 0;

    static VisibleTree of(const TreeGeometry& geometry, const QRectF& view, int currentEntity);
};

} // namespace toroid
