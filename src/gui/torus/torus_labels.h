// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_projection.h"

#include <QFont>

// Decides which texts fit into a torus picture, and where.
namespace toroid {

struct TorusLabel {
    QString text;
    QRectF rect;
    QFont font;
    QColor ink;
    /// An invalid colour means that the label has no background.
    QColor background;
};

/// The diamond on a fault, and its name in the strip above the lattice.
struct TorusFaultMark {
    static constexpr qreal radius = 8.5;

    QPointF centre;
    QColor colour;
    /// The text is empty if the strip is full.
    TorusLabel label;
};

QFont torusFont(int pixelSize, bool isBold);

std::vector<TorusFaultMark> placeFaultMarks(const TorusProjection& projection);
/// Gives each visible body the longest text that fits on it. No label overlaps another, or one of the marks.
std::vector<TorusLabel> placeBodyLabels(const TorusProjection& projection, const std::vector<TorusFaultMark>& marks);

} // namespace toroid
