// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/neighbour.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace toroid {
namespace {

/// So that the arrow points to the right.
QRectF turned(QRectF area, Qt::Key arrow)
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
    const auto start = turned(from, arrow);
    std::optional<int> found;
    std::tuple<bool, double, double> best;
    for (int place = 0; place < std::ssize(areas); ++place) {
        const auto area = turned(areas[place], arrow);
        // Tiles that touch may overlap by a rounding error.
        const double ahead = std::round(area.left() - start.right());
        const bool isAside = area.top() >= start.bottom() - 1 || area.bottom() <= start.top() + 1;
        const std::tuple distance(isAside, ahead, std::abs(area.center().y() - start.center().y()));
        if (ahead >= 0 && (!found || distance < best)) {
            found = place;
            best = distance;
        }
    }
    return found;
}

} // namespace toroid
