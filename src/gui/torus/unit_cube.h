// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QQuick3DGeometry>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// A cube one unit wide. Its edges can be rounded, so that they reflect the light.
class UnitCube : public QQuick3DGeometry {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(float radius READ radius WRITE setRadius NOTIFY radiusChanged)

public:
    explicit UnitCube(QQuick3DObject* parent = nullptr);

    [[nodiscard]] float radius() const { return m_radius; }
    void setRadius(float radius);

signals:
    void radiusChanged();

private:
    void buildMesh();

    float m_radius = 0;
};

} // namespace toroid
