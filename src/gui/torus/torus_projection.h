// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_model.h"

#include <QPointF>
#include <QSizeF>

namespace toroid {

/// Puts the torus on screen, and finds the midplane under the pointer. Points are in the view's pixels.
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

    /// From 0, packed, to 1, spread out so that the inside and the cables show.
    [[nodiscard]] float explosion() const { return m_explosion; }
    void setExplosion(float explosion);
    [[nodiscard]] float zoom() const { return m_zoom; }

    /// Axis names and positions: maps with `text`, `at` and `major`.
    [[nodiscard]] virtual QVariantList labels() const = 0;

    Q_INVOKABLE [[nodiscard]] virtual QPointF centreOf(int midplane) const = 0;
    /// -1 for none.
    Q_INVOKABLE [[nodiscard]] virtual int midplaneAt(QPointF point) const = 0;

    /// What dragging does: it orbits where there is depth, and pans where there isn't.
    Q_INVOKABLE virtual void drag(QPointF distance) { pan(distance); }
    Q_INVOKABLE void pan(QPointF distance);
    /// Keeps what is at `anchor` in place.
    Q_INVOKABLE void zoomBy(qreal factor, QPointF anchor);
    Q_INVOKABLE virtual void reset();

signals:
    /// Things are somewhere else on screen.
    void moved();
    /// They are somewhere else relative to each other too. moved() follows.
    void rearranged();

protected:
    [[nodiscard]] const TorusShape& shape() const { return m_torus.shape(); }
    /// How far the torus's centre is from the view's.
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
