// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/projection_2d.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace toroid {

/// Paints the scene's pieces in 2D. It needs no OpenGL.
class FlatTorus : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::Projection2D* projection READ projection WRITE setProjection NOTIFY projectionChanged)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    [[nodiscard]] Projection2D* projection() const { return m_projection; }
    void setProjection(Projection2D* projection);

    void paint(QPainter* painter) override;

signals:
    void projectionChanged();

private:
    void paintPiece(QPainter& painter, const TorusPiece& piece, const QRectF& rect) const;

    QPointer<Projection2D> m_projection;
};

} // namespace toroid
