// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_instances.h"

#include "gui/session/theme.h"

namespace toroid {
namespace {

constexpr float cableWidth = 4.5F;
constexpr float outlineWidth = 3;
constexpr float guideWidth = 1.4F;

} // namespace

void TorusInstances::setProjection(Projection3D* projection)
{
    m_projection = projection;
    if (projection != nullptr) {
        connect(projection, &Projection3D::rearranged, this, &TorusInstances::markDirty);
        connect(projection->torus(), &TorusModel::changed, this, &TorusInstances::markDirty);
    }
    markDirty();
    emit projectionChanged();
}

QByteArray TorusInstances::getInstanceBuffer(int* instanceCount)
{
    m_entries.clear();
    if (!m_projection.isNull() && m_layer == Midplanes) {
        addMidplanes();
    } else if (!m_projection.isNull()) {
        addFloorsAndOutlines();
        addCables();
    }
    if (instanceCount != nullptr)
        *instanceCount = static_cast<int>(m_entries.size());
    return {reinterpret_cast<const char*>(m_entries.data()),
            static_cast<qsizetype>(m_entries.size() * sizeof(InstanceTableEntry))};
}

void TorusInstances::addMidplanes()
{
    const auto& cells = m_projection->torus()->cells();
    const auto diamondRotation = QQuaternion::rotationTo({1, 1, 1}, {0, 1, 0});
    for (int midplane = 0; midplane < std::ssize(cells); ++midplane) {
        const auto& cell = cells[midplane];
        addBox(m_projection->positionOf(midplane), QVector3D(1, 1, 1) * m_projection->sizeOf(midplane),
               cell.isOutOfService() ? diamondRotation : QQuaternion(), cell.fill);
    }
}

void TorusInstances::addFloorsAndOutlines()
{
    const auto& theme = Theme::instance();
    const auto& torus = *m_projection->torus();
    for (int a = 0; a < torus.shape().size[0]; ++a) {
        const auto floor = m_projection->floorOf(a);
        addBox((floor.low + floor.high) / 2, floor.high - floor.low, {},
               Theme::blend(theme.canvas(), theme.border(), 0.55F));
    }
    const auto guideColour = Theme::blend(theme.canvas(), theme.mutedText(), 0.3F);
    for (int midplane = 0; midplane < torus.rowCount(); ++midplane) {
        const auto centre = m_projection->positionOf(midplane);
        for (int dimension = 1; dimension < torusDimensions; ++dimension) {
            if (const Cable cable{midplane, dimension}; !torus.wrapsAround(cable))
                addLine(centre, m_projection->positionOf(torus.shape().farEnd(cable)), guideWidth, guideColour);
        }
        if (const auto& cell = torus.cells()[midplane]; cell.outline.alpha() > 0) {
            const float minScale = cell.relation == TorusModel::Relation::Planned ? 0.8F : 0.62F;
            addOutline(centre, std::max(m_projection->sizeOf(midplane) + 7, minScale * Projection3D::fullSize()),
                       cell.outline);
        }
    }
}

void TorusInstances::addCables()
{
    const auto& torus = *m_projection->torus();
    // Draw a large block's cables thinner, because at full width they would hide the block.
    const float width = torus.cables().count() > 48 ? 0.6F * cableWidth : cableWidth;
    for (const int index : torus.cables()) {
        const auto cable = torus.shape().cableAt(index);
        const auto path = m_projection->pathOf(cable);
        for (std::size_t step = 1; step < path.size(); ++step)
            addLine(path[step - 1], path[step], torus.isFaulty(cable) ? 1.5F * cableWidth : width,
                    torus.colourOf(cable));
    }
}

void TorusInstances::addOutline(QVector3D centre, float size, const QColor& colour)
{
    for (int axis = 0; axis < 3; ++axis) {
        for (const float first : {-size / 2, size / 2}) {
            for (const float second : {-size / 2, size / 2}) {
                QVector3D edgeCentre;
                QVector3D halfEdge;
                edgeCentre[(axis + 1) % 3] = first;
                edgeCentre[(axis + 2) % 3] = second;
                halfEdge[axis] = size / 2;
                addLine(centre + edgeCentre - halfEdge, centre + edgeCentre + halfEdge, outlineWidth, colour);
            }
        }
    }
}

void TorusInstances::addLine(QVector3D from, QVector3D to, float width, const QColor& colour)
{
    addBox((from + to) / 2, {width, (to - from).length() + width / 2, width},
           QQuaternion::rotationTo({0, 1, 0}, to - from), colour);
}

void TorusInstances::addBox(QVector3D centre, QVector3D size, const QQuaternion& rotation, const QColor& colour)
{
    m_entries.push_back(calculateTableEntryFromQuaternion(centre, size, rotation, colour));
}

} // namespace toroid
