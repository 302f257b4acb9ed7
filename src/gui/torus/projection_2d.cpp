// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/projection_2d.h"

namespace toroid {
namespace {

constexpr qreal gridGap = 0.9;
constexpr qreal leftMargin = 1.7;
constexpr qreal rightMargin = 0.3;
constexpr qreal topMargin = 0.8;
constexpr qreal bottomMargin = 0.8;
constexpr qreal maxPitch = 110;
constexpr qreal minLabelledPitch = 25;

} // namespace

QSizeF Projection2D::pictureSize(int bandsPerRow) const
{
    const auto& size = shape().size;
    const int bandRows = (size[0] + bandsPerRow - 1) / bandsPerRow;
    const qreal bandWidth = leftMargin + size[1] * (size[3] + gridGap) - gridGap + rightMargin;
    const qreal gap = bandsPerRow > 1 ? 2 * gridGap : gridGap;
    return {bandsPerRow * bandWidth, topMargin + bandRows * (size[2] + gap) - gridGap + bottomMargin};
}

qreal Projection2D::fittingPitch(int bandsPerRow) const
{
    const auto picture = pictureSize(bandsPerRow);
    return std::min({viewSize().width() / picture.width(), viewSize().height() / picture.height(), maxPitch});
}

int Projection2D::bestBandsPerRow() const
{
    int bestCount = 1;
    for (int bandsPerRow = 2; bandsPerRow <= shape().size[0] && fittingPitch(1) < minLabelledPitch; ++bandsPerRow)
        bestCount = fittingPitch(bandsPerRow) > fittingPitch(bestCount) ? bandsPerRow : bestCount;
    return bestCount;
}

qreal Projection2D::pitch() const
{
    return zoom() * fittingPitch(bestBandsPerRow());
}

/// Returns the pixel for a torus coordinate. Y increases upwards, as in the 3D view.
QPointF Projection2D::pointAt(int a, int x, qreal y, qreal z) const
{
    const auto& size = shape().size;
    const int bandsPerRow = bestBandsPerRow();
    const int row = a / bandsPerRow;
    const auto picture = pictureSize(bandsPerRow);
    const qreal titleGap = bandsPerRow > 1 ? gridGap : 0;
    const QPointF inPicture(a % bandsPerRow * picture.width() / bandsPerRow + leftMargin + x * (size[3] + gridGap) + z
                                + 0.5,
                            topMargin + titleGap + row * (size[2] + gridGap + titleGap) + size[2] - y - 0.5);
    return viewCentre() + offset() + (inPicture - QPointF(picture.width(), picture.height()) / 2) * pitch();
}

QPointF Projection2D::centreOf(int midplane) const
{
    const auto coordinate = shape().coordinateOf(midplane);
    return pointAt(coordinate[0], coordinate[1], coordinate[2], coordinate[3]);
}

QList<QPointF> Projection2D::centres() const
{
    QList<QPointF> points;
    for (int midplane = 0; midplane < torus()->rowCount(); ++midplane)
        points.append(centreOf(midplane));
    return points;
}

int Projection2D::midplaneAt(QPointF point) const
{
    const auto points = centres();
    const auto hit = std::ranges::find_if(points, [&, halfSize = pitch() / 2](QPointF centre) {
        return std::abs(centre.x() - point.x()) <= halfSize && std::abs(centre.y() - point.y()) <= halfSize;
    });
    return hit == points.end() ? -1 : static_cast<int>(hit - points.begin());
}

QVariantList Projection2D::labels() const
{
    const auto& size = shape().size;
    const int lastA = size[0] - 1;
    QVariantList list;
    if (bestBandsPerRow() > 1) {
        for (int a = 0; a < size[0]; ++a)
            list.append(label(planeName(0, a),
                              pointAt(a, 0, size[2] + 0.1, (size[1] * (size[3] + gridGap) - gridGap - 1) / 2), false));
        return list;
    }
    if (pitch() < minLabelledPitch) {
        for (int x = 0; x < size[1]; ++x)
            list.append(label(planeName(1, x), pointAt(0, x, size[2] - 0.1, (size[3] - 1) / 2.0), false));
        return list;
    }
    for (int a = 0; a < size[0]; ++a) {
        list.append(label(planeName(0, a), pointAt(a, 0, (size[2] - 1) / 2.0, -1.65), true));
        list.append(label(axisName(2), pointAt(a, 0, size[2] - 0.35, -0.75), true));
        for (int y = 0; y < size[2]; ++y)
            list.append(label(positionName(y), pointAt(a, 0, y, -0.75), false));
    }
    for (int x = 0; x < size[1]; ++x) {
        list.append(label(planeName(1, x), pointAt(0, x, size[2] - 0.1, (size[3] - 1) / 2.0), true));
        list.append(label(axisName(3), pointAt(lastA, x, -0.8, size[3] - 0.4), true));
        for (int z = 0; z < size[3]; ++z)
            list.append(label(positionName(z), pointAt(lastA, x, -0.8, z), false));
    }
    return list;
}

QVariantList Projection2D::cableCurves() const
{
    QVariantList curves;
    for (const int index : torus()->cables()) {
        const auto cable = shape().cableAt(index);
        const bool wraps = torus()->wrapsAround(cable);

        const bool withinGrid = cable.dimension >= 2;
        auto from = centreOf(cable.midplane);
        auto to = centreOf(shape().farEnd(cable));
        const bool horizontal = qFuzzyCompare(from.y(), to.y());
        const auto direction = (to - from) / (to - from).manhattanLength();

        QPointF bend;
        if (withinGrid && !wraps) {
            from += direction * cellSize() * 0.42;
            to -= direction * cellSize() * 0.42;
        } else {
            // Long cables run between the cells, so that they don't cover the labels. X and A run on one side, and Y
            // and Z on the other.
            const auto sideways = (horizontal ? QPointF(0, 1) : QPointF(1, 0)) * (withinGrid ? -1 : 1);
            const auto toEdge = sideways * cellSize() * 0.42;
            const auto alongEdge = direction * cellSize() * (wraps ? -0.25 : 0.25);
            from += toEdge + alongEdge;
            to += toEdge - alongEdge;
            bend = sideways * (pitch() - cellSize()) * (wraps ? 1.1 : 0.6);
        }
        curves.append(QVariantMap{{"from", from},
                                  {"leave", from + bend},
                                  {"enter", to + bend},
                                  {"to", to},
                                  {"colour", torus()->colourOf(cable)},
                                  {"faulty", torus()->isFaulty(cable)}});
    }
    return curves;
}

} // namespace toroid
