// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_model.h"

#include <QPointF>
#include <QSizeF>

namespace toroid {

/// Maps the torus to the screen, and finds the midplane under the pointer. Points are in the view's pixels.
class TorusProjection : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(toroid::TorusModel* torus READ torus CONSTANT)
    Q_PROPERTY(QSizeF viewSize READ viewSize WRITE setViewSize NOTIFY moved)
    Q_PROPERTY(QVariantList labels READ labels NOTIFY moved)

public:
    explicit TorusProjection(TorusModel& torus, QObject* parent = nullptr);

    [[nodiscard]] TorusModel* torus() const { return &m_torus; }
    [[nodiscard]] QSizeF viewSize() const { return m_viewSize; }
    void setViewSize(QSizeF size);

    /// Returns how far the midplanes are spread apart, from 0 (packed) to 1 (the inside and the cables are visible).
    [[nodiscard]] float explosion() const { return m_explosion; }
    void setExplosion(float explosion);
    [[nodiscard]] float zoom() const { return m_zoom; }

    /// Returns the axis names and coordinates, as maps with `text`, `at` and `major`.
    [[nodiscard]] virtual QVariantList labels() const = 0;

    Q_INVOKABLE [[nodiscard]] virtual QPointF centreOf(int midplane) const = 0;
    /// Returns -1 if there is no midplane at the point.
    Q_INVOKABLE [[nodiscard]] virtual int midplaneAt(QPointF point) const = 0;

    /// Dragging orbits the 3D view and pans the 2D view.
    Q_INVOKABLE virtual void drag(QPointF distance) { pan(distance); }
    Q_INVOKABLE void pan(QPointF distance);
    /// Zooms so that the point `anchor` stays where it is.
    Q_INVOKABLE void zoomBy(qreal factor, QPointF anchor);
    Q_INVOKABLE virtual void reset();

signals:
    /// Emitted when screen positions have changed.
    void moved();
    /// Emitted when the midplanes have moved relative to each other. moved() follows it.
    void rearranged();

protected:
    [[nodiscard]] const TorusShape& shape() const { return m_torus.shape(); }
    /// Returns the offset of the torus's centre from the view's centre.
    [[nodiscard]] QPointF offset() const { return m_offset; }
    [[nodiscard]] QPointF viewCentre() const { return {m_viewSize.width() / 2, m_viewSize.height() / 2}; }
    [[nodiscard]] static QVariant label(const QString& text, QPointF at, bool major);
    [[nodiscard]] static QString axisName(int dimension);
    [[nodiscard]] QString positionName(int position) const;
    [[nodiscard]] QString planeName(int dimension, int position) const;

private:
    TorusModel& m_torus;
    QSizeF m_viewSize{800, 600};
    float m_explosion = 0;
    float m_zoom = 1;
    QPointF m_offset;
};

} // namespace toroid
