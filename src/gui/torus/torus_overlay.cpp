// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_overlay.h"

#include "gui/session/theme.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <utility>

namespace toroid {
namespace {

/// Cells of at least this many pixels are labelled with their names.
constexpr qreal minNamedCellSize = 120;
/// More cables than this are drawn faintly.
constexpr int maxBoldPlainCables = 40;
constexpr int maxBoldBlockedCables = 16;

/// Draws the path with a rim in the background's colour, so that it shows on a body of any colour.
void strokeWithRim(QPainter& painter, const QPainterPath& path, const QColor& colour, qreal width,
                   Qt::PenStyle style = Qt::SolidLine)
{
    painter.strokePath(path, QPen(Theme::instance().canvas(), width + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, QPen(colour, width, style, Qt::RoundCap, Qt::RoundJoin));
}

QPainterPath outlineOf(const TorusBox& box, const TorusProjection& projection)
{
    QPainterPath path;
    for (const auto& face : projection.facesOf(box)) {
        path.addPolygon(face);
        path.closeSubpath();
    }
    return path;
}

QColor withAlpha(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

void paintTorusLabel(QPainter& painter, const TorusLabel& label)
{
    if (label.background.isValid()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(label.background);
        painter.drawRoundedRect(label.rect, 3, 3);
    }
    painter.setFont(label.font);
    painter.setPen(label.ink);
    painter.drawText(label.rect, Qt::AlignCenter | Qt::TextDontClip, label.text);
}

void paintFaultMark(QPainter& painter, const TorusFaultMark& mark)
{
    const auto& theme = Theme::instance();
    if (!mark.label.text.isEmpty()) {
        const auto& rect = mark.label.rect;
        QPainterPath leader({std::clamp(mark.centre.x(), rect.left() + 4, rect.right() - 4), rect.bottom()});
        leader.lineTo(mark.centre);
        strokeWithRim(painter, leader, mark.colour, 1.2);
    }
    const qreal radius = TorusFaultMark::radius;
    painter.setPen(QPen(theme.canvas(), 1.5));
    painter.setBrush(mark.colour);
    painter.drawPolygon(QPolygonF({{-radius, 0}, {0, -radius}, {radius, 0}, {0, radius}}).translated(mark.centre));
    painter.setPen(QPen(theme.canvas(), 1.8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(mark.centre - QPointF(0, 3.5), mark.centre + QPointF(0, 0.3));
    painter.drawPoint(mark.centre + QPointF(0, 3.3));
}

} // namespace

void TorusOverlay::setProjection(TorusProjection* projection)
{
    if (!m_projection.isNull()) {
        m_projection->disconnect(this);
        m_projection->torus()->disconnect(this);
    }
    m_projection = projection;
    if (projection != nullptr) {
        connect(projection, &TorusProjection::moved, this, &TorusOverlay::placeLabelsAgain);
        connect(projection->torus(), &TorusModel::hoverChanged, this, [this] { update(); });
    }
    placeLabelsAgain();
    emit projectionChanged();
}

void TorusOverlay::placeLabelsAgain()
{
    m_areLabelsPlaced = false;
    update();
}

void TorusOverlay::paint(QPainter* painter)
{
    if (m_projection.isNull() || m_projection->torus()->cellCount() == 0)
        return;
    if (!std::exchange(m_areLabelsPlaced, true)) {
        m_marks = placeFaultMarks(*m_projection);
        m_labels = placeBodyLabels(*m_projection, m_marks);
    }
    painter->setRenderHint(QPainter::Antialiasing);
    paintFrames(*painter);
    paintCables(*painter);

    for (const auto& mark : m_marks)
        paintFaultMark(*painter, mark);
    paintAxes(*painter);
    for (const auto& label : m_labels)
        paintTorusLabel(*painter, label);
    for (const auto& mark : m_marks)
        paintTorusLabel(*painter, mark.label);
}

void TorusOverlay::paintAxes(QPainter& painter) const
{
    const auto& theme = Theme::instance();
    const auto paintText = [&](const QString& text, QPointF centre, bool isMajor) {
        const auto font = torusFont(11, isMajor);
        QRectF rect(0, 0, QFontMetricsF(font).horizontalAdvance(text) + 4, 12);
        rect.moveCenter(centre);
        // A longer text gets a background, so that cables and the lines to faults don't cross it.
        paintTorusLabel(painter, {text, rect, font, isMajor ? theme.text() : theme.mutedText(),
                                  text.size() > 2 ? theme.canvas() : QColor()});
    };
    for (const auto& [text, centre, isMajor] : m_projection->axisLabels())
        paintText(text, centre, isMajor);

    const auto& torus = *m_projection->torus();
    for (int cell = 0; cell < torus.cellCount() && m_projection->cellSize() >= minNamedCellSize; ++cell) {
        const auto faces = m_projection->facesOf({torus.shape().coordinateOf(cell)});
        const auto face = faces.value(0).boundingRect();
        const QPointF at(face.center().x(), face.bottom() - face.height() * 0.1);
        if (!boundingRect().contains(at) || m_projection->midplaneAt(at) != cell)
            continue;
        // An idle cell's dot alone would be lost at this size.
        if (!torus.cells()[cell].fill.isValid()) {
            painter.setPen(theme.colourOf(NodeState::Idle));
            painter.setBrush(withAlpha(theme.colourOf(NodeState::Idle), 0.25F));
            painter.drawPolygon(faces.front());
            const QRectF belowDot(face.center() + QPointF(0, 28), QSizeF());
            if (m_projection->midplaneAt(belowDot.center()) == cell)
                paintTorusLabel(painter, {torus.idleLabelOf(cell), belowDot, torusFont(13, true), theme.text(), {}});
        }
        paintText(torus.nameOf(cell), at, true);
    }
}

void TorusOverlay::paintFrames(QPainter& painter) const
{
    using enum TorusScene::Frame::Kind;
    const auto& theme = Theme::instance();
    const auto& torus = *m_projection->torus();
    const auto& scene = torus.scene();
    for (const auto& [box, kind] : scene.frames) {
        const auto outline = outlineOf(box, *m_projection);
        switch (kind) {
        case Passthrough: painter.strokePath(outline, QPen(theme.warning(), 1.2, Qt::DashLine)); break;
        case Blocked:
            if (torus.isSketching())
                painter.fillPath(outline, theme.danger());
            painter.fillPath(outline, QBrush(theme.canvas(), Qt::BDiagPattern));
            break;
        case Existing: strokeWithRim(painter, outline, theme.text(), 1.3); break;
        case Planned: strokeWithRim(painter, outline, theme.accent(), 2.2); break;
        case ReservedLater:
            strokeWithRim(painter, outline, theme.colourOf(NodeState::Reserved), 2.6, Qt::DotLine);
            break;
        }
    }
    for (const auto& [fault, box] : scene.markers) {
        if (!fault.cable)
            painter.strokePath(outlineOf({box.low}, *m_projection), QPen(fault.colour, 1.2));
    }
    // Outline every piece of the body under the pointer, to show its other lattices and wrap-arounds.
    if (const auto* area = torus.hoveredArea()) {
        for (const auto& box : scene.boxesOf(area->places, torus.grid()))
            painter.strokePath(outlineOf(box, *m_projection), QPen(theme.text(), 1.3));
    }
    for (const int cell : {torus.selectedCell(), torus.hovered()}) {
        if (cell >= 0)
            strokeWithRim(painter, outlineOf({torus.shape().coordinateOf(cell)}, *m_projection), theme.text(), 1.8);
    }
}

void TorusOverlay::paintCables(QPainter& painter) const
{
    const auto& theme = Theme::instance();
    const auto& torus = *m_projection->torus();
    const auto& scene = torus.scene();
    const auto pathOf = [&](int cable) { return m_projection->pathOf(torus.shape().cableAt(cable)); };
    // A large block has hundreds of cables, which at full strength would hide it.
    const auto plainCables = scene.cables - scene.blockedCables - scene.faultyCables;
    const bool hasManyCables = plainCables.count() > maxBoldPlainCables;
    for (const int index : plainCables) {
        const auto cable = torus.shape().cableAt(index);
        const auto colour = torus.wrapsAround(cable) ? theme.wrapAround() : theme.text();
        const float alpha = !hasManyCables ? 0.9F : cable.dimension == dimensionA ? 0.18F : 0.36F;
        painter.strokePath(pathOf(index), QPen(withAlpha(colour, alpha), hasManyCables ? 0.9 : 1.4));
    }
    const auto blockedCables = scene.blockedCables - scene.faultyCables;
    for (const int index : blockedCables) {
        if (blockedCables.count() > maxBoldBlockedCables)
            painter.strokePath(pathOf(index), QPen(withAlpha(theme.danger(), 0.7F), 1.1, Qt::DashLine));
        else
            strokeWithRim(painter, pathOf(index), theme.danger(), 2, Qt::DashLine);
    }
    for (const int index : scene.faultyCables)
        strokeWithRim(painter, pathOf(index), theme.danger(), 3);
}

} // namespace toroid
