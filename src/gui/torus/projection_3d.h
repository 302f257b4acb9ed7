// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_projection.h"

#include <QQuaternion>
#include <QVector3D>

#include <algorithm>

namespace toroid {

/// Lays the torus out in 3D, as one X-Y-Z lattice for each A. The lattices lie in rows and each turns in place, so none
/// hides another. Qt Quick 3D can't pick instanced objects, so this class does all the geometry, and the scene's
/// orthographic camera never moves. The base class is fully qualified because qmllint can't resolve it otherwise.
///
/// Within a lattice, a vector holds Z, Y and X in that order, so that a Y-Z plane faces the viewer as it does in 2D.
/// The unit is the height of a cell.
class Projection3D : public toroid::TorusProjection {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(float sceneDepth READ sceneDepth NOTIFY moved)
    Q_PROPERTY(float stretch READ stretch NOTIFY moved)

public:
    struct Solid {
        QVector3D low;
        QVector3D high;

        [[nodiscard]] QVector3D centre() const { return (low + high) / 2; }
        [[nodiscard]] QVector3D size() const { return high - low; }
    };

    /// The picture starts exploded (with its Y-Z planes apart) and not packed, because then no midplane is hidden.
    explicit Projection3D(TorusModel& torus, QObject* parent = nullptr);

    /// Returns one solid or, while the lattice is exploded, one for each X. A higher TorusPiece::layer makes a slightly
    /// larger solid, which covers the lower layers.
    [[nodiscard]] std::vector<Solid> solidsOf(const TorusBox& box, int layer = 0) const;
    /// Returns the thin plate under a lattice.
    [[nodiscard]] Solid floor() const;
    [[nodiscard]] QVector3D positionOf(const Coordinate& coordinate) const;

    /// Converts a position in a lattice to the scene. The scene's origin is the view's centre, and its unit is a
    /// pixel's height.
    [[nodiscard]] QVector3D toScene(int a, QVector3D position) const;
    [[nodiscard]] QQuaternion rotation() const { return m_rotation; }
    [[nodiscard]] float pixelsPerUnit() const { return m_scale * static_cast<float>(zoom()); }
    /// The camera multiplies the picture's width by this factor, so that it fills the view.
    [[nodiscard]] float stretch() const { return m_stretch; }
    /// Nothing in the scene is further than this from its origin, along the line of sight.
    [[nodiscard]] float sceneDepth() const { return (bounds().size().length() + 2) * pixelsPerUnit(); }

    [[nodiscard]] bool showsBars() const override;
    [[nodiscard]] bool showsTabs() const override
    {
        return hasBodyThatWraps(dimensionX) || TorusProjection::showsTabs();
    }
    [[nodiscard]] std::vector<AxisLabel> axisLabels() const override;
    [[nodiscard]] std::vector<LabelRoom> labelRooms() const override;
    [[nodiscard]] QList<QPolygonF> facesOf(const TorusBox& box) const override;
    [[nodiscard]] QRectF faultStripOf(int a, int x) const override;
    [[nodiscard]] qreal cellSize() const override { return pixelsPerUnit() * std::min(1.0F, m_stretch); }
    [[nodiscard]] QPointF centreOf(int midplane) const override;
    [[nodiscard]] int midplaneAt(QPointF point) const override;
    void drag(QPointF distance) override;
    void reset() override;

protected:
    void layOut() final;

private:
    struct PieceSolid {
        const TorusPiece* piece = nullptr;
        Solid solid;
    };

    /// Returns the box around a lattice's cells.
    [[nodiscard]] Solid bounds() const;
    /// Returns the lattice's part of the view, before zooming.
    [[nodiscard]] QRectF panelOf(int a) const;
    [[nodiscard]] QPointF project(int a, QVector3D position) const;
    [[nodiscard]] QVector3D towardsViewer() const { return m_rotation.conjugated().rotatedVector({0, 0, 1}); }
    /// Returns the solid's face across `axis` that points at the viewer, as a solid without thickness.
    [[nodiscard]] Solid frontFace(Solid solid, int axis) const;
    [[nodiscard]] QPolygonF polygonOf(int a, const Solid& face, int axis) const;
    [[nodiscard]] std::optional<QRectF> labelRoomOn(const PieceSolid& target,
                                                    const std::vector<PieceSolid>& lattice) const;
    void addLatticeLabels(int a, std::vector<AxisLabel>& labels) const;

    /// These are how far the user has turned the view from its default, in degrees.
    float m_yaw = 0;
    float m_pitch = 0;

    int m_latticesPerRow = 1;
    /// A cell's length along X, and the distance from one cell to the next along X.
    float m_cellLength = 1;
    float m_xSpacing = 1;
    /// Pixels per unit, before zooming.
    float m_scale = 1;
    float m_stretch = 1;
    QQuaternion m_rotation;
};

} // namespace toroid
