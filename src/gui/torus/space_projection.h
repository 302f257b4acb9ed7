// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_projection.h"

#include <QQuaternion>
#include <QVector3D>

namespace toroid {

/// The torus in space: one X-Y-Z lattice for each A, side by side, and a camera that orbits them.
/// Qt Quick 3D can't pick instances, so the camera's arithmetic is done here and the scene is told the outcome.
/// (The base is named in full for qmllint, which can't follow it otherwise.)
class SpaceProjection : public toroid::TorusProjection {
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
    /// Vertical, in degrees. Zooming narrows it, so the camera never ends up inside the machine.
    [[nodiscard]] float fieldOfView() const;
    [[nodiscard]] float cameraDistance() const;

    [[nodiscard]] QVector3D positionOf(int midplane) const;
    /// The edge of the midplane's cube. Those that matter less are smaller, which lets the inside be seen.
    [[nodiscard]] float sizeOf(int midplane) const;
    [[nodiscard]] static float fullSize() { return 62; }
    /// The plate that a lattice stands on; its axes run along the edges.
    [[nodiscard]] Box floorOf(int a) const;
    [[nodiscard]] float heightOfLattice() const;
    /// Straight between neighbours; an arc where it wraps around or crosses to another lattice.
    [[nodiscard]] std::vector<QVector3D> pathOf(Cable cable) const;

    [[nodiscard]] QVariantList labels() const override;
    [[nodiscard]] QPointF centreOf(int midplane) const override { return project(positionOf(midplane)); }
    [[nodiscard]] int midplaneAt(QPointF point) const override;
    void drag(QPointF distance) override;
    void reset() override;

private:
    static constexpr float homeYaw = 33;
    static constexpr float homePitch = -19;

    [[nodiscard]] QVector3D spacing() const;
    [[nodiscard]] QVector3D positionAt(int a, QVector3D inLattice) const;
    /// From a lattice's upright axis to its farthest label.
    [[nodiscard]] float latticeRadius() const;
    /// Pixels that a unit spans at a depth of one unit.
    [[nodiscard]] float focalLength() const;
    [[nodiscard]] QPointF project(QVector3D position) const;

    float m_yaw = homeYaw;
    float m_pitch = homePitch;
};

} // namespace toroid
