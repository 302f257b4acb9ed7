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
    paintTab(piece.wrapsAtLowEnd[3], {rect.left(), rect.center().y()}, {-1, 0});
    paintTab(piece.wrapsAtHighEnd[3], {rect.right(), rect.center().y()}, {1, 0});
    paintTab(piece.wrapsAtLowEnd[2], {rect.center().x(), rect.bottom()}, {0, 1});
    paintTab(piece.wrapsAtHighEnd[2], {rect.center().x(), rect.top()}, {0, -1});
}

/// Notches the body's edges between its midplanes, so that they can be counted.
void paintSeams(QPainter& painter, const TorusBox& box, const QRectF& rect, qreal length)
{
    for (int z = 1; z < box.extent[3]; ++z) {
        const qreal x = rect.left() + rect.width() * z / box.extent[3];
        painter.drawLine(QLineF(x, rect.top(), x, rect.top() + length));
        painter.drawLine(QLineF(x, rect.bottom(), x, rect.bottom() - length));
    }
    for (int y = 1; y < box.extent[2]; ++y) {
        const qreal top = rect.top() + rect.height() * y / box.extent[2];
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
    const qreal cell = m_projection->cellSize();
    const auto fill = Theme::blend(piece.fill, Theme::instance().canvas(),
                                   !piece.isFaded ? 0
                                   : piece.isDot  ? 0.5F
                                                  : 0.8F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    if (piece.isDot) {
        const qreal half = std::clamp(cell * 0.15, 1.5, 7.0);
        painter.drawRoundedRect(QRectF(rect.center() - QPointF(half, half), 2 * QSizeF(half, half)), half / 2,
                                half / 2);
        return;
    }
    const qreal radius = std::min(cell * (piece.box.isPart() ? 0.04 : 0.12), 6.0);
    const qreal inset = piece.box.isPart() ? std::min({cell * 0.015, rect.width() / 8, 1.5}) : 0;
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    paintWrapAroundTabs(painter, piece, rect, std::min(cell * 0.2, 5.0));
    painter.setPen(QPen(fill.darker(135), 1));
    paintSeams(painter, piece.box, rect, cell * 0.14);
}

} // namespace toroid
