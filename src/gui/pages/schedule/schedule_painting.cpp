// SPDX-License-Identifier: GPL-3.0-only
// The part of ScheduleChart that paints it.
#include "gui/pages/schedule/schedule_chart.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QPainter>

namespace toroid {
namespace {

using BarKind = Schedule::Kind;

constexpr double maxLabelWidth = 160;

QColor fadeToSurface(const QColor& colour, float strength)
{
    return Theme::blend(Theme::instance().surface(), colour, strength);
}

/// `shade` varies the colour, to separate neighbouring bars that are too thin for a gap.
Swatch swatchOf(BarKind kind, float shade = 1)
{
    const auto& theme = Theme::instance();
    switch (kind) {
    case BarKind::Ended: return {fadeToSurface(theme.mutedText(), 0.55F * shade)};
    case BarKind::Failed:
        return {fadeToSurface(theme.danger(), 0.35F * shade), fadeToSurface(theme.danger(), 0.7F), Qt::Dense6Pattern};
    case BarKind::Running: return {fadeToSurface(theme.accent(), shade)};
    case BarKind::Planned: break;
    }
    return {fadeToSurface(theme.warning(), 0.25F * shade), theme.warning(), Qt::NoBrush, Qt::DotLine};
}

Swatch timeLeftSwatch(float shade = 1)
{
    return {fadeToSurface(Theme::instance().accent(), 0.4F * shade)};
}

Swatch reservationSwatch(bool maintenance)
{
    auto ink = Theme::instance().colourOf(maintenance ? NodeState::Maintenance : NodeState::Reserved);
    auto tint = ink;
    tint.setAlphaF(0.14F);
    ink.setAlphaF(0.6F);
    return {tint, ink, maintenance ? Qt::CrossPattern : Qt::FDiagPattern, Qt::SolidLine};
}

Swatch outageSwatch()
{
    return {fadeToSurface(Theme::instance().danger(), 0.15F), Theme::instance().danger(), Qt::BDiagPattern};
}

/// Returns the bar's selection outline, which is tall enough to see even if the bar is only a line.
QRectF frameAround(const QRectF& bar)
{
    const double margin = std::max(1.0, (8 - bar.height()) / 2);
    return bar.adjusted(-1, -margin, 1, margin);
}

} // namespace

std::vector<PictureLegend::Entry> ScheduleChart::legend()
{
    return {
        {tr("Ended"), swatchOf(BarKind::Ended)},
        {tr("Failed"), swatchOf(BarKind::Failed)},
        {tr("Running"), swatchOf(BarKind::Running)},
        {tr("Until its limit"), timeLeftSwatch()},
        {tr("Planned"), swatchOf(BarKind::Planned)},
        {tr("Reserved"), reservationSwatch(/*maintenance=*/false)},
        {tr("Maintenance"), reservationSwatch(/*maintenance=*/true)},
        {tr("Out of service"), outageSwatch()},
    };
}

void ScheduleChart::paintEvent(QPaintEvent* /*event*/)
{
    if (!hasSnapshot())
        return;
    const auto& theme = Theme::instance();
    QPainter painter(this);
    painter.setFont(smallFont());
    painter.fillRect(plot(), theme.surface());
    paintTimeAxis(painter);
    paintNodeNames(painter);
    paintLanes(painter);

    painter.setClipRect(plot());
    paintOutages(painter);
    for (const auto& bar : m_schedule.bars)
        paintBar(painter, bar);
    const auto editedReservation = draft();
    for (const auto& reservation : state().reservations) {
        if (!editedReservation || editedReservation->name != reservation.name)
            paintReservation(painter, reservation, reservation.name == selection().reservation());
    }
    if (editedReservation)
        paintReservation(painter, *editedReservation, /*isOutlined=*/true);

    const Swatch frame{.ink = theme.text(), .outline = Qt::SolidLine};
    const auto selectedJob = selection().reference(state());
    const auto pointer = hoverPoint();
    const auto* hoveredRun = pointer ? runAt(*pointer) : nullptr;
    for (const auto& bar : m_schedule.bars) {
        if (const auto& run = m_schedule.runs[bar.run]; &run == hoveredRun || run.record.userFacingId() == selectedJob)
            frame.paint(painter, frameAround(areaOf(run.span, bar.top, bar.bottom)));
    }
    if (const auto node = selection().node()) {
        for (const int row : m_rows.rowsOf({*node}))
            frame.paint(painter, areaOf({Time(), endOfTime}, row, row + 1).adjusted(0, -1, 0, 1));
    }
    painter.setClipping(false);
    Swatch{.ink = theme.border(), .outline = Qt::SolidLine}.paint(painter, plot().adjusted(-1, -1, 1, 1));
    paintNow(painter);
    paintDraftOrHoverCard(painter);
}

void ScheduleChart::paintNodeNames(QPainter& painter) const
{
    const auto& theme = Theme::instance();
    const auto area = plot();
    const auto metrics = painter.fontMetrics();
    const double rowHeight = area.height() / m_visibleRowCount;
    const int rowsPerLabel = static_cast<int>(std::ceil((metrics.height() + 2) / rowHeight));
    painter.setPen(theme.mutedText());
    for (int row = static_cast<int>(m_topRow) / rowsPerLabel * rowsPerLabel;
         row < std::min<double>(m_topRow + m_visibleRowCount, m_rows.count()); row += rowsPerLabel) {
        const double y = pointOf(span().from, row + 0.5).y();
        if (y < area.top() || y + metrics.height() / 2.0 > height())
            continue;
        const auto name = toQString(state().config->nodes[m_rows.nodeIn(row)].name);
        painter.drawText(QRectF(0, y - metrics.height(), area.left() - 7, 2 * metrics.height()),
                         Qt::AlignRight | Qt::AlignVCenter,
                         metrics.elidedText(name, Qt::ElideLeft, m_nodeNameWidth - 7));
        painter.fillRect(QRectF(area.left() - 4, y, 4, 1), theme.border());
    }
}

void ScheduleChart::paintLanes(QPainter& painter) const
{
    if (m_laneReservations.empty())
        return;
    const QRectF lanes(plot().bottomLeft() + QPointF(0, 3), plotWithLanes().bottomRight());
    painter.fillRect(lanes, Theme::instance().surface());
    painter.setPen(Theme::instance().mutedText());
    painter.drawText(QRectF(0, lanes.top(), lanes.left() - 7, lanes.height()), Qt::AlignRight | Qt::AlignVCenter,
                     tr("Watts"));
}

void ScheduleChart::paintOutages(QPainter& painter) const
{
    for (const int row : m_rows.rowsOf(state().index.unavailable)) {
        const auto since = state().statusOf(m_rows.nodeIn(row)).since.value_or(state().now);
        outageSwatch().paint(painter, areaOf({since, endOfTime}, row, row + 1));
    }
}

void ScheduleChart::paintBar(QPainter& painter, const Schedule::Bar& bar) const
{
    const auto& run = m_schedule.runs[bar.run];
    if (run.span.until < span().from || run.span.from > span().until || bar.bottom < m_topRow
        || bar.top > m_topRow + m_visibleRowCount)
        return;
    auto area = areaOf(run.span, bar.top, bar.bottom);
    area.setWidth(std::max(area.width() - 1, 1.0));
    area.setHeight(std::max(area.height() > 4 ? area.height() - 1 : area.height(), 1.0));
    // Jobs with consecutive ids are often neighbours, so they take turns among four shades.
    const float shade = 1 - 0.1F * static_cast<float>((run.record.id + run.record.details.arrayIndex.value_or(0)) % 4);
    auto swatch = swatchOf(run.kind, shade);
    if (run.kind == BarKind::Planned && area.height() < 4)
        swatch = {fadeToSurface(swatch.ink, 0.55F * shade)};
    swatch.paint(painter, area);

    auto labelArea = area & plot();
    if (const double nowX = xOf(state().now); run.kind == BarKind::Running && nowX < area.right()) {
        const QRectF timeLeft(QPointF(std::max(nowX, area.left()), area.top()), area.bottomRight());
        timeLeftSwatch(shade).paint(painter, timeLeft);
        // The label goes on the wider of the two parts: the time used or the time left.
        if (timeLeft.left() - labelArea.left() < labelArea.right() - timeLeft.left()) {
            labelArea.setLeft(std::max(timeLeft.left(), labelArea.left()));
            swatch = timeLeftSwatch(shade);
        } else {
            labelArea.setRight(std::min(timeLeft.left(), labelArea.right()));
        }
    }
    labelArea.adjust(3, 0, -2, 0);
    if (labelArea.width() < 12 || labelArea.height() < painter.fontMetrics().ascent())
        return;
    const auto label = toQString(run.record.label());
    for (const auto& text : {QString(label + u' ' + toQString(run.record.name)), label}) {
        if (painter.fontMetrics().horizontalAdvance(text) <= labelArea.width()) {
            painter.setPen(Theme::textColourOn(swatch.fill));
            painter.drawText(labelArea, Qt::AlignVCenter | Qt::TextSingleLine, text);
            break;
        }
    }
}

void ScheduleChart::paintReservation(QPainter& painter, const Reservation& reservation, bool isOutlined) const
{
    const auto swatch = reservationSwatch(reservation.flags.maintenance);
    const auto boxes = boxesOf(reservation);
    const auto bounds = reservation.nodes.empty() ? plotWithLanes() : plot();
    painter.save();
    painter.setClipRect(bounds);
    for (const auto& box : boxes) {
        swatch.paint(painter, box.area);
        if (isOutlined)
            Swatch{.ink = Theme::instance().text(), .outline = Qt::SolidLine}.paint(painter,
                                                                                    box.area.adjusted(-1, -1, 1, 1));
    }
    const auto labelledBox =
        std::ranges::find_if(boxes, [&](const ReservationBox& box) { return box.area.intersects(bounds); });
    const auto name = toQString(reservation.name);
    if (labelledBox != boxes.end() && !name.isEmpty()) {
        // In a lane, put the label beside a short reservation, because on top it would hide the reservation's end.
        const auto area = labelledBox->area & bounds;
        const bool isBeside = reservation.nodes.empty() && area.width() < maxLabelWidth;
        paintLabel(painter, isBeside ? area.topRight() + QPointF(3, 0) : area.topLeft(),
                   reservation.watts > 0 ? tr("%1  ·  %2").arg(name, Wording::watts(reservation.watts)) : name,
                   QColor(swatch.ink.rgb()));
    }
    painter.restore();
}

QStringList ScheduleChart::describe(QPointF point) const
{
    const auto* run = runAt(point);
    if (run == nullptr)
        return ReservationChart::describe(point);
    const auto& record = run->record;
    const auto from = Wording::moment(run->span.from);
    const auto until = Wording::moment(run->span.until);
    return {
        tr("Job %1  ·  %2").arg(toQString(record.label()), toQString(record.name)),
        tr("%1  ·  %2")
            .arg(toQString(record.user), run->kind == BarKind::Planned ? tr("Planned") : Wording::state(record.state)),
        record.ended                    ? tr("%1 to %2").arg(from, until)
        : record.timeLimit >= unlimited ? tr("From %1, without a limit").arg(from)
                                        : tr("%1 to %2 at the latest").arg(from, until),
        tr("%1  ·  %2").arg(Wording::size(record.computeNodes, *state().config), toQString(record.nodeList)),
    };
}

} // namespace toroid
