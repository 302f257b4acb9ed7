// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_model.h"

#include <QPainterPath>
#include <QPolygonF>

namespace toroid {

/// Maps the torus to the screen, and finds what is under the pointer. Points are in the view's pixels.
class TorusProjection : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(toroid::TorusModel* torus READ torus CONSTANT)
    Q_PROPERTY(QSizeF viewSize READ viewSize WRITE setViewSize NOTIFY moved)
    Q_PROPERTY(bool showsBars READ showsBars NOTIFY moved)
    Q_PROPERTY(bool showsTabs READ showsTabs NOTIFY moved)

public:
    struct AxisLabel {
        QString text;
        QPointF centre;
        /// True for a caption or an axis's name, which is drawn in bold, and false for a position's number.
        bool isMajor = false;
    };

    /// The room for a label on a visible face of one of the scene's pieces.
    struct LabelRoom {
        const TorusPiece* piece = nullptr;
        QRectF room;
    };

    explicit TorusProjection(TorusModel& torus, QObject* parent = nullptr);

    [[nodiscard]] TorusModel* torus() const { return &m_torus; }
    [[nodiscard]] QSizeF viewSize() const { return m_viewSize; }
    void setViewSize(QSizeF size);

    /// Returns how far the midplanes are spread apart, from 0 (packed) to 1.
    [[nodiscard]] float explosion() const { return m_explosion; }
    void setExplosion(float explosion);
    [[nodiscard]] qreal zoom() const { return m_zoom; }

    /// Whether the picture has bars that join a body's X planes, and tabs where a body wraps around. The legend
    /// explains bars and tabs only if the picture has them.
    [[nodiscard]] virtual bool showsBars() const { return false; }
    [[nodiscard]] virtual bool showsTabs() const
    {
        return hasBodyThatWraps(dimensionY) || hasBodyThatWraps(dimensionZ);
    }

    /// A slice along A shows only one lattice.
    [[nodiscard]] bool showsLattice(int a) const { return a >= firstLattice() && a < firstLattice() + latticeCount(); }
    [[nodiscard]] virtual std::vector<AxisLabel> axisLabels() const = 0;
    [[nodiscard]] virtual std::vector<LabelRoom> labelRooms() const = 0;
    /// Returns the faces that point at the viewer, a Y-Z face first.
    [[nodiscard]] virtual QList<QPolygonF> facesOf(const TorusBox& box) const = 0;
    /// Returns the strip in which the faults of a Y-Z plane are named. The lattice's planes in one row share a strip.
    /// The strip is empty if there is no room.
    [[nodiscard]] virtual QRectF faultStripOf(int a, int x) const = 0;
    /// Returns the length of a cell's shorter side.
    [[nodiscard]] virtual qreal cellSize() const = 0;
    /// Returns a straight line between neighbours, or an arc if the cable wraps around or passes other cells. The path
    /// is empty if an end isn't shown.
    [[nodiscard]] QPainterPath pathOf(Cable cable) const;

    Q_INVOKABLE [[nodiscard]] virtual QPointF centreOf(int midplane) const = 0;
    /// Returns -1 if there is no midplane at the point.
    Q_INVOKABLE [[nodiscard]] virtual int midplaneAt(QPointF point) const = 0;
    /// Returns the index in TorusScene::areas of the area that is drawn at the point, or -1.
    Q_INVOKABLE [[nodiscard]] int areaAt(QPointF point) const;

    /// Dragging orbits the 3D view and pans the 2D view.
    Q_INVOKABLE virtual void drag(QPointF distance) { pan(distance); }
    Q_INVOKABLE void pan(QPointF distance);
    /// Zooms so that the point `anchor` stays where it is.
    Q_INVOKABLE void zoomBy(qreal factor, QPointF anchor);
    Q_INVOKABLE virtual void reset();

signals:
    /// Emitted when the scene or its screen positions have changed.
    void moved();

protected:
    /// Fits the picture to the view, before zooming and panning.
    virtual void layOut() = 0;
    void rearrange();

    [[nodiscard]] const TorusShape& shape() const { return m_torus.shape(); }
    [[nodiscard]] int firstLattice() const
    {
        const auto& slice = m_torus.slice();
        return slice && isSlicedInA() ? slice->position : 0;
    }
    [[nodiscard]] int latticeCount() const { return isSlicedInA() ? 1 : shape().size[dimensionA]; }
    [[nodiscard]] bool isInSlice(int midplane) const;
    [[nodiscard]] bool hasBodyThatWraps(int dimension) const;
    /// Applies the zoom and the pan to a position of the fitted picture.
    [[nodiscard]] QPointF zoomed(QPointF point) const
    {
        return viewCentre() + m_panOffset + (point - viewCentre()) * m_zoom;
    }
    [[nodiscard]] QRectF zoomed(const QRectF& area) const { return {zoomed(area.topLeft()), area.size() * m_zoom}; }
    [[nodiscard]] QPointF viewCentre() const { return {m_viewSize.width() / 2, m_viewSize.height() / 2}; }

    static constexpr qreal faultStripHeight = 20;

private:
    [[nodiscard]] bool isSlicedInA() const { return m_torus.slice() && m_torus.slice()->dimension == dimensionA; }

    TorusModel& m_torus;
    QSizeF m_viewSize{800, 600};
    float m_explosion = 0;
    qreal m_zoom = 1;
    QPointF m_panOffset;
};

} // namespace toroid
