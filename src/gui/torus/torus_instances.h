// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/projection_3d.h"

#include <QPointer>
#include <QQuick3DInstancing>

namespace toroid {

/// One layer of the 3D scene, as an instance table of unit cubes that is drawn in a single call.
class TorusInstances : public QQuick3DInstancing {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(toroid::Projection3D* projection READ projection WRITE setProjection NOTIFY projectionChanged)
    Q_PROPERTY(Layer layer MEMBER m_layer NOTIFY layerChanged)

public:
    /// The scene draws FadedBodies translucent, and Floors unlit.
    enum Layer : quint8 { Bodies, FadedBodies, Floors };
    Q_ENUM(Layer)

    using QQuick3DInstancing::QQuick3DInstancing;

    [[nodiscard]] Projection3D* projection() const { return m_projection; }
    void setProjection(Projection3D* projection);

signals:
    void projectionChanged();
    void layerChanged();

protected:
    QByteArray getInstanceBuffer(int* instanceCount) override;

private:
    using Solid = Projection3D::Solid;

    void addFloors();
    void addPiece(const TorusPiece& piece);
    void addSeams(const TorusPiece& piece, const Solid& solid);
    void addWrapAroundTabs(const TorusPiece& piece, const Solid& first, const Solid& last);
    void addSolid(int a, QVector3D centre, QVector3D size, const QColor& colour);

    QPointer<Projection3D> m_projection;
    Layer m_layer = Bodies;
    std::vector<InstanceTableEntry> m_entries;
};

} // namespace toroid
