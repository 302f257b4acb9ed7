// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/flat_torus.h"

#include "gui/session/theme.h"

#include <QPainter>

#include <algorithm>

namespace toroid {
namespace {

/// Draws an arrowhead out of each side at which the body goes on across the wrap-around.
void paintWrapAroundTabs(QPainter& painter, const TorusPiece& piece, const QRectF& rect, qreal size)
{
    const auto paintTab = [&](bool wraps, QPointF base, QPointF outwards) {
        const QPointF sideways(outwards.y(), outwards.x());
        if (wraps)
            painter.drawPolygon(QPolygonF({base - sideways * size, base + outwards * size, base + sideways * size}));
    };
    paintTab(piece.wrapsAtLowEnd[dimensionZ], {rect.left(), rect.center().y()}, {-1, 0});
    paintTab(piece.wrapsAtHighEnd[dimensionZ], {rect.right(), rect.center().y()}, {1, 0});
    paintTab(piece.wrapsAtLowEnd[dimensionY], {rect.center().x(), rect.bottom()}, {0, 1});
    paintTab(piece.wrapsAtHighEnd[dimensionY], {rect.center().x(), rect.top()}, {0, -1});
}

/// Notches the body's edges between its midplanes, so that they can be counted.
void paintSeams(QPainter& painter, const TorusBox& box, const QRectF& rect, qreal length)
{
    for (int z = 1; z < box.extent[dimensionZ]; ++z) {
        const qreal x = rect.left() + rect.width() * z / box.extent[dimensionZ];
        painter.drawLine(QLineF(x, rect.top(), x, rect.top() + length));
        painter.drawLine(QLineF(x, rect.bottom(), x, rect.bottom() - length));
    }
    for (int y = 1; y < box.extent[dimensionY]; ++y) {
        const qreal top = rect.top() + rect.height() * y / box.extent[dimensionY];
        painter.drawLine(QLineF(rect.left(), top, rect.left() + length, top));
        painter.drawLine(QLineF(rect.right(), top, rect.right() - length, top));
    }
}

} // namespace

void FlatTorus::setProjection(Projection2D* projection)
{
    if (!m_projection.isNull())
        m_projection->disconnect(this);
    m_projection = projection;
    if (projection != nullptr)
        connect(projection, &Projection2D::moved, this, [this] { update(); });
    update();
    emit projectionChanged();
}

void FlatTorus::paint(QPainter* painter)
{
    if (m_projection.isNull())
        return;
    painter->setRenderHint(QPainter::Antialiasing);
    for (const auto& piece : m_projection->torus()->scene().pieces) {
        for (const auto& rect : m_projection->rectsOf(piece.box))
            paintPiece(*painter, piece, rect);
    }
}

void FlatTorus::paintPiece(QPainter& painter, const TorusPiece& piece, const QRectF& rect) const
{
    const qreal cellSize = m_projection->cellSize();
    const float fading = !piece.isFaded ? 0 : piece.isDot ? 0.5F : 0.8F;
    const auto fill = Theme::blend(piece.fill, Theme::instance().canvas(), fading);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    if (piece.isDot) {
        const qreal halfSize = std::clamp(cellSize * 0.15, 1.5, 7.0);
        painter.drawRoundedRect(QRectF(rect.center() - QPointF(halfSize, halfSize), 2 * QSizeF(halfSize, halfSize)),
                                halfSize / 2, halfSize / 2);
        return;
    }
    const qreal radius = std::min(cellSize * (piece.box.isPart() ? 0.04 : 0.12), 6.0);
    const qreal inset = piece.box.isPart() ? std::min({cellSize * 0.015, rect.width() / 8, 1.5}) : 0;
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    paintWrapAroundTabs(painter, piece, rect, std::min(cellSize * 0.2, 5.0));
    painter.setPen(QPen(fill.darker(135), 1));
    paintSeams(painter, piece.box, rect, cellSize * 0.14);
}

} // namespace toroid
