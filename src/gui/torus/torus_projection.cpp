// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_projection.h"

#include <QLineF>

#include <algorithm>
#include <ranges>
#include <utility>

namespace toroid {

TorusProjection::TorusProjection(TorusModel& torus, QObject* parent)
    : QObject(parent)
    , m_torus(torus)
{
    connect(&torus, &TorusModel::changed, this, &TorusProjection::rearrange);
}

void TorusProjection::rearrange()
{
    layOut();
    emit moved();
}

void TorusProjection::setViewSize(QSizeF size)
{
    if (!size.isEmpty() && std::exchange(m_viewSize, size) != size)
        rearrange();
}

void TorusProjection::setExplosion(float explosion)
{
    m_explosion = std::clamp(explosion, 0.0F, 1.0F);
    rearrange();
}

void TorusProjection::pan(QPointF distance)
{
    m_panOffset += distance;
    emit moved();
}

void TorusProjection::zoomBy(qreal factor, QPointF anchor)
{
    constexpr qreal minZoom = 0.5;
    constexpr qreal maxZoom = 12;
    const qreal zoom = std::clamp(m_zoom * factor, minZoom, maxZoom);
    const auto fromCentre = anchor - viewCentre();
    m_panOffset = fromCentre + (m_panOffset - fromCentre) * (zoom / m_zoom);
    m_zoom = zoom;
    emit moved();
}

void TorusProjection::reset()
{
    m_zoom = 1;
    m_panOffset = {};
    rearrange();
}

bool TorusProjection::isInSlice(int midplane) const
{
    const auto& slice = m_torus.slice();
    return !slice || slice->contains(shape().coordinateOf(midplane));
}

bool TorusProjection::hasBodyThatWraps(int dimension) const
{
    return std::ranges::any_of(m_torus.scene().pieces, [&](const TorusPiece& piece) {
        return !piece.isFaded && piece.wrapsAtLowEnd[dimension];
    });
}

int TorusProjection::areaAt(QPointF point) const
{
    const int midplane = midplaneAt(point);
    if (midplane < 0)
        return -1;
    for (const auto& piece : m_torus.scene().pieces | std::views::reverse) {
        const auto isAtPoint = [&](const QPolygonF& face) { return face.containsPoint(point, Qt::OddEvenFill); };
        if (piece.area >= 0 && cellsOfBox(piece.box.low, piece.box.extent, shape()).contains(midplane)
            && (!piece.box.isPart() || std::ranges::any_of(facesOf(piece.box), isAtPoint)))
            return piece.area;
    }
    return -1;
}

QPainterPath TorusProjection::pathOf(Cable cable) const
{
    const int farEnd = shape().farEnd(cable);
    const QLineF line(centreOf(cable.midplane), centreOf(farEnd));
    if (!isInSlice(cable.midplane) || !isInSlice(farEnd) || line.length() < 1)
        return {};
    const auto along = (line.p2() - line.p1()) / line.length() * cellSize();
    const QPointF across(-along.y(), along.x());
    QPainterPath path;
    const bool endsAreClose = line.length() < 2.5 * cellSize();
    if (!m_torus.wrapsAround(cable) && endsAreClose) {
        path.moveTo(line.pointAt(0.3));
        path.lineTo(line.pointAt(0.7));
        return path;
    }
    // A wrap-around runs backwards, so its arc bends to the opposite side from the other cables of its ring.
    const auto bend = across * (cable.dimension >= dimensionY ? 0.3 : 0.2);
    const auto from = line.p1() + across * 0.28;
    const auto to = line.p2() + across * 0.28;
    path.moveTo(from);
    path.cubicTo(from + bend, to + bend, to);
    return path;
}

} // namespace toroid
