// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_projection.h"

#include "slurmtext/host_list.h"

namespace toroid {

TorusProjection::TorusProjection(TorusModel& torus, QObject* parent)
    : QObject(parent)
    , m_torus(torus)
{
    connect(&torus, &TorusModel::modelReset, this, &TorusProjection::rearranged);
    connect(this, &TorusProjection::rearranged, this, &TorusProjection::moved);
}

void TorusProjection::setViewSize(QSizeF size)
{
    if (!size.isEmpty() && std::exchange(m_viewSize, size) != size)
        emit moved();
}

void TorusProjection::setExplosion(float explosion)
{
    m_explosion = std::clamp(explosion, 0.0F, 1.0F);
    emit rearranged();
}

void TorusProjection::pan(QPointF distance)
{
    m_offset += distance;
    emit moved();
}

void TorusProjection::zoomBy(qreal factor, QPointF anchor)
{
    const float zoom = std::clamp(m_zoom * static_cast<float>(factor), 0.5F, 12.0F);
    const auto fromCentre = anchor - viewCentre();
    m_offset = fromCentre + (m_offset - fromCentre) * (zoom / m_zoom);
    m_zoom = zoom;
    emit moved();
}

void TorusProjection::reset()
{
    m_zoom = 1;
    m_offset = {};
    emit moved();
}

QVariant TorusProjection::label(const QString& text, QPointF at, bool major)
{
    return QVariantMap{{"text", text}, {"at", at}, {"major", major}};
}

QString TorusProjection::axisName(int dimension)
{
    return QChar::fromLatin1(dimensionLetters[dimension]);
}

QString TorusProjection::positionName(int position) const
{
    return m_torus.nodeTorus() ? QString::number(position) : QString(QChar::fromLatin1(base36Digit(position)));
}

QString TorusProjection::planeName(int dimension, int position) const
{
    // A torus of ordinary nodes has no A dimension, and the page already shows its name.
    if (m_torus.nodeTorus() && dimension == 0)
        return {};
    return QStringLiteral("%1 = %2").arg(axisName(dimension), positionName(position));
}

} // namespace toroid
