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
    /// Midplanes are lit. Lines (floors, cables and outlines) are unlit, so that their colours match the legend
    /// exactly.
    enum Layer : std::uint8_t { Midplanes, Lines };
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
    void addMidplanes();
    void addFloorsAndOutlines();
    void addCables();
    void addOutline(QVector3D centre, float size, const QColor& colour);
    void addLine(QVector3D from, QVector3D to, float width, const QColor& colour);
    void addBox(QVector3D centre, QVector3D size, const QQuaternion& rotation, const QColor& colour);

    QPointer<Projection3D> m_projection;
    Layer m_layer = Midplanes;
    std::vector<InstanceTableEntry> m_entries;
};

} // namespace toroid
