// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/projection_3d.h"

#include <QtMath>

namespace toroid {
namespace {

constexpr int arcSegments = 14;
constexpr float degreesPerPixel = 0.35F;

/// The distance from the centres of the outermost midplanes to the floor and its edges.
constexpr float floorMargin = 62;
constexpr float labelMargin = 22;

/// Returns the distance along the ray at which it enters the box, or nothing if it misses.
std::optional<float> rayEntryDistance(const Projection3D::Box& box, QVector3D origin, QVector3D direction)
{
    float enter = 0;
    float leave = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
        const float first = (box.low[axis] - origin[axis]) / direction[axis];
        const float second = (box.high[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

QVector3D latticePoint(int x, int y, int z)
{
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

} // namespace

QVector3D Projection3D::spacing() const
{
    return QVector3D(92, 88, 88) + explosion() * QVector3D(120, 48, 48);
}

QVector3D Projection3D::positionAt(int a, QVector3D inLattice) const
{
    const auto& size = shape().size;
    const auto span = latticePoint(size[1] - 1, size[2] - 1, size[3] - 1) * spacing();
    // The row of lattices always faces the camera, so each turns in place and none hides another.
    const auto rowDirection = QQuaternion::fromEulerAngles(0, m_yaw, 0).rotatedVector({1, 0, 0});
    return inLattice * spacing() - span / 2 + rowDirection * latticeRadius() * static_cast<float>(2 * a - size[0] + 1);
}

QVector3D Projection3D::positionOf(int midplane) const
{
    const auto coordinate = shape().coordinateOf(midplane);
    return positionAt(coordinate[0], latticePoint(coordinate[1], coordinate[2], coordinate[3]));
}

float Projection3D::sizeOf(int midplane) const
{
    using Relation = TorusModel::Relation;
    const auto& cell = torus()->cells()[midplane];
    if (cell.relation == Relation::Member)
        return 0.8F * fullSize();
    if (cell.relation != Relation::NothingSelected)
        return (cell.fullness == 0 ? 0.24F : 0.36F) * fullSize();
    return (cell.isOutOfService() ? 0.7F : std::lerp(0.42F, 1.0F, std::sqrt(cell.fullness))) * fullSize();
}

Projection3D::Box Projection3D::floorOf(int a) const
{
    const auto& size = shape().size;
    return {positionAt(a, {}) - QVector3D(floorMargin, floorMargin + 4, floorMargin),
            positionAt(a, latticePoint(size[1] - 1, 0, size[3] - 1))
                + QVector3D(floorMargin, -floorMargin, floorMargin)};
}

float Projection3D::heightOfLattice() const
{
    return static_cast<float>(shape().size[2] - 1) * spacing().y() + 2 * floorMargin;
}

float Projection3D::latticeRadius() const
{
    const auto& size = shape().size;
    const auto halfSize = latticePoint(size[1] - 1, 0, size[3] - 1) * spacing() / 2;
    return (halfSize + QVector3D(1, 0, 1) * (floorMargin + labelMargin)).length();
}

std::vector<QVector3D> Projection3D::pathOf(Cable cable) const
{
    const auto from = positionOf(cable.midplane);
    const auto to = positionOf(shape().farEnd(cable));
    const bool wraps = torus()->wrapsAround(cable);
    if (!wraps && cable.dimension != 0)
        return {from, to};

    // Arcs bend into the gaps between the lines of midplanes, choosing the gaps that the default view sees from the
    // side.
    const PerDimension<QVector3D> bendDirections{
        wraps ? QVector3D(0, -1, 1) : QVector3D(0, 1, -1), {0, 1, -1}, {1, 0, -1}, {-1, 1, 0}};
    const auto sidewaysOffset = bendDirections[cable.dimension] * spacing().z() * 0.72F;
    const auto overshoot =
        wraps && cable.dimension != 0 ? (from - to).normalized() * spacing().z() * 1.7F : QVector3D();
    const auto leave = from + sidewaysOffset + overshoot;
    const auto enter = to + sidewaysOffset - overshoot;

    std::vector<QVector3D> path;
    for (int step = 0; step <= arcSegments; ++step) {
        // Use shorter segments near the ends, where the curve bends most.
        const float t = (1 - std::cos(std::numbers::pi_v<float> * static_cast<float>(step) / arcSegments)) / 4
                        + static_cast<float>(step) / arcSegments / 2;
        const float u = 1 - t;
        path.push_back(u * u * u * from + 3 * u * u * t * leave + 3 * u * t * t * enter + t * t * t * to);
    }
    return path;
}

float Projection3D::cameraDistance() const
{
    return 6 * std::hypot(latticeRadius() * static_cast<float>(shape().size[0]), heightOfLattice() / 2);
}

/// Fits the view to the cylinders that the lattices rotate in, so that the picture keeps its size while orbiting.
float Projection3D::focalLength() const
{
    const float radius = latticeRadius();
    const float tilt = qDegreesToRadians(-m_pitch);
    const QSizeF halfSize(radius * static_cast<float>(shape().size[0]),
                          heightOfLattice() / 2 * std::cos(tilt) + radius * std::sin(tilt));
    const auto pixelsPerUnit = std::min(viewCentre().x() / halfSize.width(), viewCentre().y() / halfSize.height());
    return static_cast<float>(pixelsPerUnit) * (cameraDistance() - radius) * zoom();
}

float Projection3D::fieldOfView() const
{
    return 2 * qRadiansToDegrees(std::atan(static_cast<float>(viewCentre().y()) / focalLength()));
}

QVector3D Projection3D::cameraPosition() const
{
    const QVector3D pixels(static_cast<float>(-offset().x()), static_cast<float>(offset().y()), focalLength());
    return cameraRotation().rotatedVector(pixels * cameraDistance() / pixels.z());
}

QPointF Projection3D::project(QVector3D position) const
{
    const auto inCameraSpace = cameraRotation().inverted().rotatedVector(position - cameraPosition());
    return viewCentre() + QPointF(inCameraSpace.x(), -inCameraSpace.y()) * focalLength() / -inCameraSpace.z();
}

int Projection3D::midplaneAt(QPointF point) const
{
    const auto fromCentre = point - viewCentre();
    const auto origin = cameraPosition();
    const auto direction = cameraRotation().rotatedVector(
        {static_cast<float>(fromCentre.x()), static_cast<float>(-fromCentre.y()), -focalLength()});

    int nearest = -1;
    float nearestEntry = std::numeric_limits<float>::max();
    for (int midplane = 0; midplane < torus()->rowCount(); ++midplane) {
        // Small cubes get a larger hit box, so that they are easy to click.
        const auto halfSize = QVector3D(1, 1, 1) * std::max(sizeOf(midplane), 0.4F * fullSize()) / 2;
        const auto centre = positionOf(midplane);
        if (const auto entry = rayEntryDistance({centre - halfSize, centre + halfSize}, origin, direction);
            entry && *entry < nearestEntry) {
            nearest = midplane;
            nearestEntry = *entry;
        }
    }
    return nearest;
}

QVariantList Projection3D::labels() const
{
    const auto& size = shape().size;
    const auto towardsCamera = cameraRotation().rotatedVector({0, 0, 1});
    QVariantList list;
    for (int a = 0; a < size[0]; ++a) {
        // Labels are drawn on top of the scene, so put them on the edges that face the camera.
        const auto floor = floorOf(a);
        const auto low = floor.low - QVector3D(labelMargin, 0, labelMargin);
        const auto high = floor.high + QVector3D(labelMargin, 0, labelMargin);
        const auto nearEdge = [&](int axis) { return towardsCamera[axis] >= 0 ? high[axis] : low[axis]; };
        const auto farEdge = [&](int axis) { return towardsCamera[axis] >= 0 ? low[axis] : high[axis]; };
        const bool frontFacing = std::abs(towardsCamera.z()) >= std::abs(towardsCamera.x());
        const std::array<QVector3D, 3> edges{QVector3D(0, low.y(), nearEdge(2)),
                                             frontFacing ? QVector3D(std::lerp(farEdge(0), nearEdge(0), 0.03F), 0,
                                                                     std::lerp(nearEdge(2), farEdge(2), 0.06F))
                                                         : QVector3D(nearEdge(0), 0, farEdge(2)),
                                             QVector3D(nearEdge(0), low.y(), 0)};

        for (int axis = 0; axis < 3; ++axis) {
            const auto pointOnEdge = [&](float position) {
                auto point = edges[axis];
                point[axis] = positionAt(a, QVector3D(1, 1, 1) * position)[axis];
                return project(point);
            };
            for (int position = 0; position < size[axis + 1]; ++position)
                list.append(label(positionName(position), pointOnEdge(static_cast<float>(position)), false));
            const float axisNamePosition =
                axis == 1 ? static_cast<float>(size[2] - 1) + 60 / spacing().y() : -62 / spacing()[axis];
            list.append(label(axisName(axis + 1), pointOnEdge(axisNamePosition), true));
        }
        const auto top = (floor.low + floor.high) / 2 + QVector3D(0, heightOfLattice(), 0);
        const float aboveLattice = (floor.high - floor.low).length() / 2 * std::abs(towardsCamera.y()) - 12;
        list.append(label(planeName(0, a), project(top + cameraRotation().rotatedVector({0, aboveLattice, 0})), true));
    }
    return list;
}

void Projection3D::drag(QPointF distance)
{
    m_yaw -= static_cast<float>(distance.x()) * degreesPerPixel;
    m_pitch = std::clamp(m_pitch - static_cast<float>(distance.y()) * degreesPerPixel, -85.0F, 0.0F);
    emit rearranged();
}

void Projection3D::reset()
{
    m_yaw = defaultYaw;
    m_pitch = defaultPitch;
    TorusProjection::reset();
    emit rearranged();
}

} // namespace toroid
