// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/neighbour.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace toroid {
namespace {

/// Transforms the area so that every arrow can be handled like the Right arrow.
QRectF facingRight(QRectF area, Qt::Key arrow)
{
    if (arrow == Qt::Key_Up || arrow == Qt::Key_Down)
        area = {area.top(), area.left(), area.height(), area.width()};
    if (arrow == Qt::Key_Up || arrow == Qt::Key_Left)
        area.moveLeft(-area.right());
    return area;
}

} // namespace

std::optional<int> neighbourOf(const QRectF& from, std::span<const QRectF> areas, Qt::Key arrow)
{
    const auto start = facingRight(from, arrow);
    std::optional<int> nearestIndex;
    std::tuple<bool, double, double> nearestDistance;
    for (int index = 0; index < std::ssize(areas); ++index) {
        const auto area = facingRight(areas[index], arrow);
        // Round, because adjacent tiles may overlap by a floating-point error.
        const double gapAhead = std::round(area.left() - start.right());
        const bool isOutOfLine = area.top() >= start.bottom() - 1 || area.bottom() <= start.top() + 1;
        const std::tuple distance(isOutOfLine, gapAhead, std::abs(area.center().y() - start.center().y()));
        if (gapAhead >= 0 && (!nearestIndex || distance < nearestDistance)) {
            nearestIndex = index;
            nearestDistance = distance;
        }
    }
    return nearestIndex;
}

} // namespace toroid
