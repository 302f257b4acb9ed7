// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_projection.h"

#include <QQuaternion>
#include <QVector3D>

namespace toroid {

/// Draws the torus in 3D, as one X-Y-Z lattice for each A, side by side, with an orbiting camera. Qt Quick 3D can't
/// pick instanced objects, so this class does the camera maths and the scene only displays the result. The base class
/// is fully qualified because qmllint can't resolve it otherwise.
class Projection3D : public toroid::TorusProjection {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QVector3D cameraPosition READ cameraPosition NOTIFY moved)
    Q_PROPERTY(QQuaternion cameraRotation READ cameraRotation NOTIFY moved)
    Q_PROPERTY(float fieldOfView READ fieldOfView NOTIFY moved)
    Q_PROPERTY(float cameraDistance READ cameraDistance NOTIFY moved)

public:
    struct Box {
        QVector3D low;
        QVector3D high;
    };

    using TorusProjection::TorusProjection;

    [[nodiscard]] QVector3D cameraPosition() const;
    [[nodiscard]] QQuaternion cameraRotation() const { return QQuaternion::fromEulerAngles(m_pitch, m_yaw, 0); }
    /// Returns the vertical field of view in degrees. Zooming narrows it instead of moving the camera, so the camera
    /// never enters the machine.
    [[nodiscard]] float fieldOfView() const;
    [[nodiscard]] float cameraDistance() const;

    [[nodiscard]] QVector3D positionOf(int midplane) const;
    /// Returns the edge length of the midplane's cube. Idle and unselected midplanes are smaller, so that the inside is
    /// visible.
    [[nodiscard]] float sizeOf(int midplane) const;
    [[nodiscard]] static float fullSize() { return 62; }
    /// Returns the plate under a lattice. The axis labels run along its edges.
    [[nodiscard]] Box floorOf(int a) const;
    [[nodiscard]] float heightOfLattice() const;
    /// Returns a straight line between neighbours, or an arc if the cable wraps around or leads to another lattice.
    [[nodiscard]] std::vector<QVector3D> pathOf(Cable cable) const;

    [[nodiscard]] QVariantList labels() const override;
    [[nodiscard]] QPointF centreOf(int midplane) const override { return project(positionOf(midplane)); }
    [[nodiscard]] int midplaneAt(QPointF point) const override;
    void drag(QPointF distance) override;
    void reset() override;

private:
    static constexpr float defaultYaw = 33;
    static constexpr float defaultPitch = -19;

    [[nodiscard]] QVector3D spacing() const;
    [[nodiscard]] QVector3D positionAt(int a, QVector3D inLattice) const;
    /// Returns the distance from a lattice's vertical axis to its farthest label.
    [[nodiscard]] float latticeRadius() const;
    /// Returns how many pixels one scene unit covers at a depth of one unit.
    [[nodiscard]] float focalLength() const;
    [[nodiscard]] QPointF project(QVector3D position) const;

    float m_yaw = defaultYaw;
    float m_pitch = defaultPitch;
};

} // namespace toroid
