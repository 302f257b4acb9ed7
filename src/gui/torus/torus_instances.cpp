// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_instances.h"

#include "gui/session/theme.h"

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

/// The edge length of Qt Quick 3D's built-in cube.
constexpr float cubeMeshSize = 100;
constexpr float maxDotPixels = 12;

// These are in cells. A bar joins a body's X planes, and a tab marks where a body wraps around.
constexpr float dotSize = 0.24F;
constexpr float barWidth = 0.13F;
constexpr float tabLength = 0.2F;
constexpr float tabWidth = 0.3F;

} // namespace

void TorusInstances::setProjection(Projection3D* projection)
{
    m_projection = projection;
    if (projection != nullptr)
        connect(projection, &Projection3D::moved, this, &TorusInstances::markDirty);
    markDirty();
    emit projectionChanged();
}

QByteArray TorusInstances::getInstanceBuffer(int* instanceCount)
{
    m_entries.clear();
    if (!m_projection.isNull() && m_layer == Floors) {
        addFloors();
    } else if (!m_projection.isNull()) {
        for (const auto& piece : m_projection->torus()->scene().pieces) {
            if (piece.isFaded == (m_layer == FadedBodies) && m_projection->showsLattice(piece.box.low[dimensionA]))
                addPiece(piece);
        }
    }
    if (instanceCount != nullptr)
        *instanceCount = static_cast<int>(m_entries.size());
    return {reinterpret_cast<const char*>(m_entries.data()),
            static_cast<qsizetype>(m_entries.size() * sizeof(InstanceTableEntry))};
}

void TorusInstances::addFloors()
{
    const auto& theme = Theme::instance();
    const auto floor = m_projection->floor();
    for (int a = 0; a < m_projection->torus()->shape().size[dimensionA]; ++a) {
        if (m_projection->showsLattice(a))
            addSolid(a, floor.centre(), floor.size(), Theme::blend(theme.canvas(), theme.border(), 0.55F));
    }
}

void TorusInstances::addPiece(const TorusPiece& piece)
{
    const int a = piece.box.low[dimensionA];
    if (piece.isDot) {
        const float size = std::min(dotSize, maxDotPixels / m_projection->pixelsPerUnit());
        addSolid(a, m_projection->positionOf(piece.box.low), {size, size, size}, piece.fill);
        return;
    }
    const auto solids = m_projection->solidsOf(piece.box, piece.layer);
    for (const auto& solid : solids) {
        addSolid(a, solid.centre(), solid.size(), piece.fill);
        if (!piece.isFaded)
            addSeams(piece, solid);
    }
    if (piece.isFaded)
        return;
    addWrapAroundTabs(piece, solids.front(), solids.back());
    // In an exploded lattice, a bar holds the planes of one body together.
    if (solids.size() > 1) {
        const Solid whole{solids.front().low, solids.back().high};
        const float thinning = std::min(1.0F, 2 * m_projection->explosion());
        const QVector3D size(std::lerp(whole.size().x() - 0.02F, barWidth, thinning),
                             std::lerp(whole.size().y() - 0.02F, barWidth, thinning), whole.size().z() - 0.1F);
        addSolid(a, whole.centre(), size, piece.fill);
    }
}

/// Draws a hairline around the body between its midplanes, so that they can be counted.
void TorusInstances::addSeams(const TorusPiece& piece, const Solid& solid)
{
    const float pixel = 1 / m_projection->pixelsPerUnit();
    for (int axis = 0; axis < 3; ++axis) {
        const int dimension = torusDimensions - 1 - axis;
        for (int step = 1; step < piece.box.extent[dimension]; ++step) {
            auto before = piece.box.low;
            auto after = piece.box.low;
            before[dimension] += step - 1;
            after[dimension] += step;
            auto centre = solid.centre();
            auto size = solid.size() + QVector3D(1, 1, 1) * 0.4F * pixel;
            centre[axis] = (m_projection->positionOf(before)[axis] + m_projection->positionOf(after)[axis]) / 2;
            size[axis] = 0.7F * pixel;
            if (centre[axis] > solid.low[axis] && centre[axis] < solid.high[axis])
                addSolid(piece.box.low[dimensionA], centre, size, piece.fill.darker(116));
        }
    }
}

void TorusInstances::addWrapAroundTabs(const TorusPiece& piece, const Solid& first, const Solid& last)
{
    for (int axis = 0; axis < 3; ++axis) {
        const int dimension = torusDimensions - 1 - axis;
        auto size = QVector3D(1, 1, 1) * tabWidth;
        size[axis] = 2 * tabLength;
        const auto addTab = [&](const Solid& solid, float position) {
            auto centre = solid.centre();
            centre[axis] = position;
            addSolid(piece.box.low[dimensionA], centre, size, piece.fill);
        };
        if (piece.wrapsAtLowEnd[dimension])
            addTab(first, first.low[axis]);
        if (piece.wrapsAtHighEnd[dimension])
            addTab(last, last.high[axis]);
    }
}

void TorusInstances::addSolid(int a, QVector3D centre, QVector3D size, const QColor& colour)
{
    m_entries.push_back(calculateTableEntryFromQuaternion(m_projection->toScene(a, centre),
                                                          size * m_projection->pixelsPerUnit() / cubeMeshSize,
                                                          m_projection->rotation(), colour));
}

} // namespace toroid
