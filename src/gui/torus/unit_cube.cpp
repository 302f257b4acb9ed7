// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/unit_cube.h"

#include <QVector3D>

#include <array>
#include <vector>

namespace toroid {
namespace {

struct Vertex {
    QVector3D position;
    QVector3D normal;
};

/// Maps a point of the sharp cube onto the rounded one, which lies `radius` outside a smaller cube.
Vertex roundedVertex(QVector3D point, QVector3D faceNormal, float radius)
{
    QVector3D innerCubePoint;
    for (int axis = 0; axis < 3; ++axis)
        innerCubePoint[axis] = std::clamp(point[axis], radius - 0.5F, 0.5F - radius);
    const auto normal = radius > 0 ? (point - innerCubePoint).normalized() : faceNormal;
    return {innerCubePoint + normal * radius, normal};
}

void addFace(std::vector<Vertex>& vertices, int axis, float side, float radius)
{
    const auto gridLines =
        radius > 0 ? std::vector{-0.5F, radius - 0.5F, 0.5F - radius, 0.5F} : std::vector{-0.5F, 0.5F};
    constexpr auto quadCorners = std::to_array<std::pair<int, int>>({{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}});
    QVector3D normal;
    normal[axis] = side;
    for (std::size_t u = 0; u + 1 < gridLines.size(); ++u) {
        for (std::size_t v = 0; v + 1 < gridLines.size(); ++v) {
            for (const auto& [du, dv] : quadCorners) {
                auto point = normal / 2;
                // Mirror the face on the negative side, so that its triangles are anticlockwise when seen from outside.
                point[(axis + 1) % 3] = side * gridLines[u + du];
                point[(axis + 2) % 3] = gridLines[v + dv];
                vertices.push_back(roundedVertex(point, normal, radius));
            }
        }
    }
}

} // namespace

UnitCube::UnitCube(QQuick3DObject* parent)
    : QQuick3DGeometry(parent)
{
    buildMesh();
}

void UnitCube::setRadius(float radius)
{
    m_radius = radius;
    buildMesh();
    emit radiusChanged();
}

void UnitCube::buildMesh()
{
    std::vector<Vertex> vertices;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F})
            addFace(vertices, axis, side, m_radius);
    }
    clear();
    setVertexData(
        {reinterpret_cast<const char*>(vertices.data()), static_cast<qsizetype>(vertices.size() * sizeof(Vertex))});
    setStride(sizeof(Vertex));
    setBounds({-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F});
    addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
    addAttribute(Attribute::NormalSemantic, offsetof(Vertex, normal), Attribute::F32Type);
    update();
}

} // namespace toroid
