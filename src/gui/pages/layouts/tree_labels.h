// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/tree_geometry.h"

#include <QFont>

namespace toroid {

class LayoutTree;

/// The font and the sizes of the tree's labels, on which measuring and painting must agree.
struct TreeLabels {
    static constexpr double padding = 6;
    /// Room for the triangle that marks the largest branch of a column.
    static constexpr double triangleWidth = 10;
    /// The button that folds a branch is centred on the right edge of its box.
    static constexpr double handleRadius = 6;

    [[nodiscard]] static QFont font(QFont::Weight weight = QFont::Normal);
    /// Sets the widths that the tree's labels need.
    static void measure(const LayoutTree& tree, TreeGeometry::Options& options);
};

} // namespace toroid
