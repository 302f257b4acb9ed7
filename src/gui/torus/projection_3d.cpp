// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/projection_3d.h"

#include <QVector2D>
#include <QtMath>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace toroid {
namespace {

using Solid = Projection3D::Solid;

// The indexes of a vector within a lattice. QVector3D's x() is along Z, and its z() is along X.
constexpr int alongZ = 0;
constexpr int alongY = 1;
constexpr int alongX = 2;

constexpr float degreesPerPixel = 0.35F;
// The default viewing angles, in degrees.
constexpr float packedYaw = 56;
constexpr float packedPitch = 17;
constexpr float explodedYaw = 33;
constexpr float explodedPitch = 6.5F;
constexpr float singlePlaneYaw = 22;

// These are in cells.
constexpr float bodyInset = 0.05F;
constexpr float partInset = 0.006F;
constexpr float layerStep = 0.008F;
constexpr float explodedCellLength = 0.42F;
constexpr float maxCellLength = 2.4F;

/// The room for the axis labels around a lattice, in pixels.
constexpr QMarginsF panelMargins(40, 26, 26, 17);
constexpr qreal latticeTitleWidth = 62;
constexpr float maxPixelsPerCell = 260;
constexpr float minExplodedStretch = 0.62F;
constexpr float maxStretch = 1.4F;

/// Returns the distance along the ray at which it leaves the solid, or nothing if it misses.
std::optional<float> rayExitDistance(const Solid& solid, QVector3D origin, QVector3D direction)
{
    float enter = std::numeric_limits<float>::lowest();
    float leave = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
        const float first = (solid.low[axis] - origin[axis]) / direction[axis];
        const float second = (solid.high[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave ? std::optional(leave) : std::nullopt;
}

QQuaternion rotationFor(float yaw, float pitch)
{
    return QQuaternion::fromAxisAndAngle({1, 0, 0}, pitch) * QQuaternion::fromAxisAndAngle({0, 1, 0}, yaw);
}

/// Returns the scale at which a box of this size just fits the panel.
float fittingScale(QVector3D size, const QQuaternion& rotation, QSizeF panel)
{
    const auto matrix = rotation.toRotationMatrix();
    const auto extentAlong = [&](int row) {
        return std::abs(matrix(row, 0)) * size.x() + std::abs(matrix(row, 1)) * size.y()
               + std::abs(matrix(row, 2)) * size.z();
    };
    const auto room = panel.shrunkBy(panelMargins);
    return std::clamp(
        std::min(static_cast<float>(room.width()) / extentAlong(0), static_cast<float>(room.height()) / extentAlong(1)),
        1.0F, maxPixelsPerCell);
}

QVector3D latticeVector(const Coordinate& coordinate)
{
    return {static_cast<float>(coordinate[dimensionZ]), static_cast<float>(coordinate[dimensionY]),
            static_cast<float>(coordinate[dimensionX])};
}

/// Returns the face's centre, and then points at regular steps across it.
std::vector<QVector3D> labelPointsOn(const Solid& face, QVector3D cell)
{
    std::vector points{face.centre()};
    const auto size = face.size();
    const auto stepsAlong = [&](int axis) { return std::max(1, qRound(size[axis] / cell[axis])); };
    const TorusShape steps{{1, stepsAlong(alongX), stepsAlong(alongY), stepsAlong(alongZ)}};
    for (int index = steps.midplaneCount() - 1; index >= 0 && steps.midplaneCount() > 1; --index)
        points.push_back(face.low
                         + size * (latticeVector(steps.coordinateOf(index)) + QVector3D(0.5, 0.5, 0.5))
                               / latticeVector(steps.size));
    return points;
}

} // namespace

Projection3D::Projection3D(TorusModel& torus, QObject* parent)
    : TorusProjection(torus, parent)
{
    setExplosion(1);
}

void Projection3D::layOut()
{
    const auto size = latticeVector(shape().size);
    const bool isOnePlane = shape().size[dimensionX] == 1;
    const float explosionAmount = explosion();
    m_latticesPerRow = qCeil(std::sqrt(latticeCount()));
    const auto panel = panelOf(firstLattice()).size();

    // Lengthen the cells along X to fill the panel, for as long as the picture shrinks only a little.
    constexpr float minRelativeScale = 0.82F;
    const auto scaleAt = [&](float length) {
        return fittingScale(size * QVector3D(1, 1, length), rotationFor(packedYaw, packedPitch), panel);
    };
    float packedLength = 1;
    while (!isOnePlane && packedLength < maxCellLength && scaleAt(packedLength + 0.1F) > minRelativeScale * scaleAt(1))
        packedLength += 0.1F;
    // At this spacing, no Y-Z plane covers the next one.
    const float nonOverlappingSpacing =
        (size.x() + 0.45F) / std::tan(qDegreesToRadians(explodedYaw)) + explodedCellLength;
    m_cellLength = std::lerp(packedLength, explodedCellLength, explosionAmount);
    m_xSpacing = isOnePlane ? m_cellLength : std::lerp(packedLength, nonOverlappingSpacing, explosionAmount);

    const float defaultPitch = isOnePlane ? packedPitch : std::lerp(packedPitch, explodedPitch, explosionAmount);
    constexpr float maxPitch = 85;
    m_pitch = std::clamp(m_pitch, -defaultPitch, maxPitch - defaultPitch);
    m_rotation = rotationFor((isOnePlane ? singlePlaneYaw : std::lerp(packedYaw, explodedYaw, explosionAmount)) + m_yaw,
                             defaultPitch + m_pitch);
    constexpr qreal noLimit = std::numeric_limits<float>::max();
    const float scaleForWidth = fittingScale(bounds().size(), m_rotation, {panel.width(), noLimit});
    const float scaleForHeight = fittingScale(bounds().size(), m_rotation, {noLimit, panel.height()});
    m_stretch =
        std::clamp(scaleForWidth / scaleForHeight, std::lerp(1.0F, minExplodedStretch, explosionAmount), maxStretch);
    m_scale = std::min(scaleForHeight, scaleForWidth / m_stretch);
}

QRectF Projection3D::panelOf(int a) const
{
    const int rows = (latticeCount() + m_latticesPerRow - 1) / m_latticesPerRow;
    const QSizeF size(viewSize().width() / m_latticesPerRow, viewSize().height() / rows);
    const int row = (a - firstLattice()) / m_latticesPerRow;
    return {QPointF((a - firstLattice()) % m_latticesPerRow * size.width(), row * size.height()), size};
}

QVector3D Projection3D::positionOf(const Coordinate& coordinate) const
{
    return (latticeVector(coordinate) - (latticeVector(shape().size) - QVector3D(1, 1, 1)) / 2)
           * QVector3D(1, 1, m_xSpacing);
}

Solid Projection3D::bounds() const
{
    const auto corner = positionOf({}) - QVector3D(1, 1, m_cellLength) / 2;
    return {corner, -corner};
}

Solid Projection3D::floor() const
{
    const auto [low, high] = bounds();
    const float rim = 3 / m_scale;
    return {low - QVector3D(rim, rim, rim), {high.x() + rim, low.y() - rim / 2, high.z() + rim}};
}

std::vector<Solid> Projection3D::solidsOf(const TorusBox& box, int layer) const
{
    std::vector<Solid> solids;
    const bool planesAreApart = m_xSpacing > m_cellLength;
    const int length = planesAreApart ? 1 : box.extent[dimensionX];
    const auto halfCell = QVector3D(1, 1, m_cellLength) / 2 - QVector3D(1, 1, 1) * bodyInset;
    const auto outwards = QVector3D(1, 1, 1) * layerStep * static_cast<float>(layer);
    for (int x = box.low[dimensionX];
         x < box.low[dimensionX] + box.extent[dimensionX] && showsLattice(box.low[dimensionA]); x += length) {
        Solid solid{positionOf({0, x, box.low[dimensionY], box.low[dimensionZ]}) - halfCell - outwards,
                    positionOf({0, x + length - 1, box.low[dimensionY] + box.extent[dimensionY] - 1,
                                box.low[dimensionZ] + box.extent[dimensionZ] - 1})
                        + halfCell + outwards};
        if (box.isPart()) {
            const auto pointAt = [whole = solid](QPointF inFace, float depth) {
                return whole.low + whole.size() * QVector3D(QVector2D(QPointF(inFace.x(), 1 - inFace.y())), depth);
            };
            const QVector3D inset(partInset, partInset, 0);
            solid = {pointAt(box.part.bottomLeft(), 0) + inset, pointAt(box.part.topRight(), 1) - inset};
        }
        solids.push_back(solid);
    }
    return solids;
}

bool Projection3D::showsBars() const
{
    return explosion() > 0 && std::ranges::any_of(torus()->scene().pieces, [](const TorusPiece& piece) {
               return !piece.isFaded && piece.box.extent[dimensionX] > 1;
           });
}

QVector3D Projection3D::toScene(int a, QVector3D position) const
{
    const auto centre = zoomed(panelOf(a).marginsRemoved(panelMargins).center()) - viewCentre();
    return QVector3D(QPointF(centre.x() / m_stretch, -centre.y()))
           + m_rotation.rotatedVector(position) * pixelsPerUnit();
}

QPointF Projection3D::project(int a, QVector3D position) const
{
    const auto inScene = toScene(a, position);
    return viewCentre() + QPointF(inScene.x() * m_stretch, -inScene.y());
}

Solid Projection3D::frontFace(Solid solid, int axis) const
{
    solid.low[axis] = solid.high[axis] = towardsViewer()[axis] >= 0 ? solid.high[axis] : solid.low[axis];
    return solid;
}

QPolygonF Projection3D::polygonOf(int a, const Solid& face, int axis) const
{
    QVector3D side;
    side[(axis + 1) % 3] = face.size()[(axis + 1) % 3];
    return QPolygonF(
        {project(a, face.low), project(a, face.low + side), project(a, face.high), project(a, face.high - side)});
}

QList<QPolygonF> Projection3D::facesOf(const TorusBox& box) const
{
    // Seen from the front, the edges of a thin plane would only thicken its outline.
    const bool planesAreApart = m_xSpacing > m_cellLength;
    const bool isSeenFromFront = std::abs(towardsViewer().z()) > 0.7F;
    const bool omitsEdges = planesAreApart && isSeenFromFront;
    QList<QPolygonF> faces;
    for (const auto& solid : solidsOf(box)) {
        for (const int axis : {alongX, alongZ, alongY}) {
            if (axis == alongX || !omitsEdges)
                faces.append(polygonOf(box.low[dimensionA], frontFace(solid, axis), axis));
        }
    }
    return faces;
}

QPointF Projection3D::centreOf(int midplane) const
{
    const auto coordinate = shape().coordinateOf(midplane);
    return project(coordinate[dimensionA], positionOf(coordinate));
}

int Projection3D::midplaneAt(QPointF point) const
{
    const auto direction = towardsViewer();
    int nearest = -1;
    float nearestDistance = std::numeric_limits<float>::lowest();
    for (int midplane = 0; midplane < torus()->cellCount(); ++midplane) {
        if (!isInSlice(midplane))
            continue;
        const auto coordinate = shape().coordinateOf(midplane);
        const auto inScene = (point - project(coordinate[dimensionA], {})) / pixelsPerUnit();
        const auto origin =
            m_rotation.conjugated().rotatedVector(QVector3D(QPointF(inScene.x() / m_stretch, -inScene.y())));
        // In a packed lattice, an idle or hidden cell is a smaller target, so that the cells behind it can be picked.
        const auto& cell = torus()->cells()[midplane];
        const bool isHidden = torus()->isIsolating() && cell.relation == TorusModel::Relation::Unrelated;
        const bool isDot = isHidden || (!cell.fill.isValid() && cell.state == NodeState::Idle);
        const auto halfSize = QVector3D(1, 1, m_cellLength) * (isDot && explosion() < 1 ? 0.25F : 0.5F);
        const auto centre = positionOf(coordinate);
        if (const auto distance = rayExitDistance({centre - halfSize, centre + halfSize}, origin, direction);
            distance && *distance > nearestDistance) {
            nearest = midplane;
            nearestDistance = *distance;
        }
    }
    return nearest;
}

/// Tries the faces from the largest down, and returns the room around the first point that nothing covers.
std::optional<QRectF> Projection3D::labelRoomOn(const PieceSolid& target, const std::vector<PieceSolid>& lattice) const
{
    const auto direction = towardsViewer();
    const auto right = m_rotation.conjugated().rotatedVector({1, 0, 0});
    const auto isCovered = [&](QVector3D point) {
        return std::ranges::any_of(lattice, [&](const PieceSolid& other) {
            const auto& box = other.piece->box;
            if (&other == &target || (box.isPart() && box.low == target.piece->box.low))
                return false;
            const auto distance = rayExitDistance(other.solid, point, direction);
            // A faded body gets no label in line with an opaque one, even in front of it: the opaque body shows
            // through, and the label would seem to be its own.
            return other.piece->isFaded == target.piece->isFaded ? distance > 0.1F : distance && target.piece->isFaded;
        });
    };
    const auto size = target.solid.size();
    std::array axes{alongX, alongZ, alongY};
    // A midplane is divided into parts only on its Y-Z face, so a part tries that face first.
    if (!target.piece->box.isPart())
        std::ranges::stable_sort(axes, std::greater(),
                                 [&](int axis) { return std::abs(direction[axis]) / size[axis]; });
    const int a = target.piece->box.low[dimensionA];
    for (const int axis : axes) {
        const auto face = frontFace(target.solid, axis);
        // A face's projected area, divided by its width, is its height at any one place.
        const qreal width = polygonOf(a, face, axis).boundingRect().width();
        const qreal area = size.x() * size.y() * size.z() / size[axis] * std::abs(direction[axis]);
        QSizeF room(width, area * m_stretch * pixelsPerUnit() * pixelsPerUnit() / std::max(width, 1.0));
        if (room.width() < 15 || room.height() < 9)
            continue;
        for (const auto& point : labelPointsOn(face, {1, 1, m_cellLength})) {
            if (point != face.centre())
                room = room.boundedTo({pixelsPerUnit() * m_stretch, pixelsPerUnit()});
            const auto halfLabel =
                right * static_cast<float>(std::min(room.width() * 0.3, 30.0)) / (pixelsPerUnit() * m_stretch);
            const auto halfLabelOnFace = halfLabel - direction * halfLabel[axis] / direction[axis];
            if (!isCovered(point) && !isCovered(point - halfLabelOnFace) && !isCovered(point + halfLabelOnFace))
                return QRectF(project(a, point) - QPointF(room.width(), room.height()) / 2, room);
        }
    }
    return std::nullopt;
}

std::vector<TorusProjection::LabelRoom> Projection3D::labelRooms() const
{
    std::vector<std::vector<PieceSolid>> lattices(shape().size[dimensionA]);
    for (const auto& piece : torus()->scene().pieces) {
        for (const auto& solid : piece.isDot ? std::vector<Solid>() : solidsOf(piece.box, piece.layer))
            lattices[piece.box.low[dimensionA]].push_back({&piece, solid});
    }
    std::vector<LabelRoom> rooms;
    for (const auto& lattice : lattices) {
        for (const auto& target : lattice) {
            if (const auto room = labelRoomOn(target, lattice))
                rooms.push_back({target.piece, *room});
        }
    }
    return rooms;
}

QRectF Projection3D::faultStripOf(int a, int /*x*/) const
{
    const auto panel = zoomed(panelOf(a));
    return {panel.left() + latticeTitleWidth, panel.top(), panel.width() - latticeTitleWidth - 8, faultStripHeight};
}

/// Labels are drawn on top of the scene, so they go along the edges of the lattice's outline. While the Y-Z planes
/// stand apart, each has a caption such as `X = 2` above it, and its own Z labels.
void Projection3D::addLatticeLabels(int a, std::vector<AxisLabel>& labels) const
{
    const auto direction = towardsViewer();
    const auto half = bounds().high;
    const QVector3D nearCorner(std::copysign(half.x(), direction.x()), -half.y(),
                               std::copysign(half.z(), direction.z()));
    const auto leftCorner = std::ranges::min({nearCorner * QVector3D(-1, 1, 1), nearCorner * QVector3D(1, 1, -1)}, {},
                                             [&](QVector3D corner) { return project(a, corner).x(); });
    // Numbers the positions along the edge through `corner`, and adds the axis's name.
    const auto addEdge = [&](int axis, QVector3D corner, QPointF offset) {
        const int dimension = torusDimensions - 1 - axis;
        const int length = shape().size[dimension];
        const auto pointAt = [&](int position) {
            corner[axis] = positionOf({0, position, position, position})[axis];
            return project(a, corner) + offset;
        };
        const auto step = QVector2D(pointAt(1) - pointAt(0));
        for (int position = 0; position < length && step.length() >= 9; ++position)
            labels.push_back({torus()->positionName(position), pointAt(position)});
        // The axis's name goes to the end that is further from the viewer, because the X and Z edges meet at the near
        // end.
        const bool namesLowEnd = axis != alongY && nearCorner[axis] > 0;
        const auto nameOffset = (step.normalized() * std::clamp(step.length() * 0.75F, 14.0F, 24.0F)).toPointF();
        labels.push_back({TorusModel::axisName(dimension),
                          namesLowEnd ? pointAt(0) - nameOffset : pointAt(length - 1) + nameOffset, true});
    };
    const QPointF below(0, 11);
    const auto planeStep = project(a, positionOf({0, 1, 0, 0})) - project(a, positionOf({}));
    const auto planeWidth = project(a, {2 * half.x(), 0, 0}) - project(a, {});
    addEdge(alongY, leftCorner, {-10, 0});
    const bool planesOverlap = m_xSpacing <= m_cellLength || std::abs(planeStep.x()) < std::abs(planeWidth.x());
    if (shape().size[dimensionX] > 1 && planesOverlap) {
        addEdge(alongZ, nearCorner, below);
        addEdge(alongX, nearCorner, below);
    } else {
        for (int x = 0; x < shape().size[dimensionX]; ++x) {
            const float depth = positionOf({0, x, 0, 0}).z();
            addEdge(alongZ, {0, -half.y(), depth + std::copysign(m_cellLength / 2, direction.z())}, below);
            const auto top = project(a, {0, half.y(), depth - std::copysign(m_cellLength / 2, direction.z())});
            labels.push_back({torus()->planeName(dimensionX, x), top - QPointF(0, 11), true});
        }
    }
    labels.push_back(
        {torus()->planeName(dimensionA, a), zoomed(panelOf(a).topLeft()) + QPointF(34, faultStripHeight / 2), true});
}

std::vector<TorusProjection::AxisLabel> Projection3D::axisLabels() const
{
    std::vector<AxisLabel> labels;
    for (int a = firstLattice(); showsLattice(a); ++a)
        addLatticeLabels(a, labels);
    return labels;
}

void Projection3D::drag(QPointF distance)
{
    m_yaw += static_cast<float>(distance.x()) * degreesPerPixel;
    m_pitch += static_cast<float>(distance.y()) * degreesPerPixel;
    rearrange();
}

void Projection3D::reset()
{
    m_yaw = 0;
    m_pitch = 0;
    TorusProjection::reset();
}

} // namespace toroid
