// SPDX-License-Identifier: GPL-3.0-only
// The part of ReservationTimeline that paints it.
#include "gui/pages/reservations/reservation_timeline.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QLocale>
#include <QPainter>

namespace toroid {
namespace {

/// The width of the percentage at the right of a row's heading.
constexpr double shareColumnWidth = 58;

/// Maintenance is hatched and other reservations are plain. Each occurrence after a reservation's current or next one
/// is a repeat, which is paler and has a dotted outline.
Swatch occurrenceSwatch(bool isMaintenance, bool isRepeat)
{
    const auto& theme = Theme::instance();
    const auto ink = theme.colourOf(isMaintenance ? NodeState::Maintenance : NodeState::Reserved);
    const float strength = (isMaintenance ? 0.4F : 0.75F) * (isRepeat ? 0.4F : 1.0F);
    return {Theme::blend(theme.surface(), ink, strength), ink, isMaintenance ? Qt::DiagCrossPattern : Qt::NoBrush,
            isRepeat ? Qt::DotLine : Qt::SolidLine};
}

Swatch weekendSwatch()
{
    const auto& theme = Theme::instance();
    return {Theme::blend(theme.surface(), theme.raised(), 0.6F)};
}

QString clockTime(Time time)
{
    return QLocale().toString(Wording::dateTime(time), ReservationTimeline::tr("HH:mm"));
}

} // namespace

std::vector<PictureLegend::Entry> ReservationTimeline::legend()
{
    auto weekend = weekendSwatch();
    weekend.ink = Theme::instance().border();
    weekend.outline = Qt::SolidLine;
    return {
        {tr("Reserved"), occurrenceSwatch(/*isMaintenance=*/false, /*isRepeat=*/false)},
        {tr("Maintenance"), occurrenceSwatch(/*isMaintenance=*/true, /*isRepeat=*/false)},
        {tr("Repeat"), occurrenceSwatch(/*isMaintenance=*/false, /*isRepeat=*/true)},
        {tr("Weekend"), weekend},
    };
}

void ReservationTimeline::paintEvent(QPaintEvent* /*event*/)
{
    if (!hasSnapshot())
        return;
    updateShares();
    const auto& theme = Theme::instance();
    QPainter painter(this);
    painter.setFont(smallFont());
    const QRectF card(QPointF(0, plot().top()), plot().bottomRight());
    painter.fillRect(card, theme.surface());
    paintWeekends(painter);
    paintTimeAxis(painter);
    paintTotal(painter);

    const auto editedReservation = draft();
    const auto viewport = rowsViewport();
    const auto selected = selectedRow();
    for (int row = rowAt(viewport.topLeft()).value_or(0);
         row < std::ssize(m_rows) && rowArea(row).top() < viewport.bottom(); ++row) {
        painter.setClipRect(QRectF(QPointF(0, viewport.top()), viewport.bottomRight()));
        if (row == selected)
            painter.fillRect(rowArea(row).adjusted(-viewport.left(), 0, 0, 0), theme.selection());
        paintRowHeading(painter, row);
        painter.setClipRect(viewport);
        const auto& reservation =
            editedReservation && editedReservation->name == m_rows[row].name ? *editedReservation : m_rows[row];
        paintBars(painter, reservation, row);
        paintRowNote(painter, reservation, row);
    }
    painter.setClipRect(plot());
    if (editedReservation)
        paintDraft(painter, *editedReservation);
    painter.setClipping(false);
    painter.fillRect(QRectF(0, viewport.top() - 1, card.width(), 1), theme.border());
    painter.fillRect(QRectF(viewport.left() - 1, card.top(), 1, card.height()), theme.border());
    Swatch{.ink = theme.border(), .outline = Qt::SolidLine}.paint(painter, card.adjusted(0, -1, 1, 1));
    paintNow(painter);
    paintDraftOrHoverCard(painter);
}

void ReservationTimeline::paintWeekends(QPainter& painter) const
{
    const auto workdays = QLocale().weekdays();
    const auto startOf = [](QDate day) { return fromUnixSeconds(day.startOfDay().toSecsSinceEpoch()); };
    const auto lastDay = Wording::dateTime(span().until).date();
    for (auto day = Wording::dateTime(span().from).date(); day <= lastDay; day = day.addDays(1)) {
        if (workdays.contains(static_cast<Qt::DayOfWeek>(day.dayOfWeek())))
            continue;
        const auto area = areaBetween({startOf(day), startOf(day.addDays(1))}, plot().top(), plot().bottom());
        weekendSwatch().paint(painter, area & plot());
    }
}

QString ReservationTimeline::percentOfMachine(int computeNodes) const
{
    const double share = static_cast<double>(computeNodes) / std::max(state().config->computeNodeCount(), 1);
    // Rounding must not claim that nothing is held, or that everything is.
    if (share > 0 && share < 0.01)
        return u'<' + Wording::percent(0.01);
    return share > 0.99 && share < 1 ? u'>' + Wording::percent(0.99) : Wording::percent(share);
}

void ReservationTimeline::paintTotal(QPainter& painter) const
{
    const auto area = totalArea().adjusted(0, 3, 0, -1);
    const double machineSize = std::max(state().config->computeNodeCount(), 1);
    // Each column of pixels shows its peak, so that a short reservation stays visible at any zoom.
    std::vector<ReservedShare> columns(static_cast<std::size_t>(area.width()) + 1);
    int peak = 0;
    for (const auto& share : m_shares) {
        const auto first = static_cast<int>(xOf(share.span.from) - area.left());
        const int end = std::max(qRound(xOf(share.span.until) - area.left()), first + 1);
        for (int x = std::max(first, 0); x < end && x < std::ssize(columns); ++x) {
            columns[x].computeNodes = std::max(columns[x].computeNodes, share.computeNodes);
            columns[x].underMaintenance = std::max(columns[x].underMaintenance, share.underMaintenance);
        }
        peak = std::max(peak, share.computeNodes);
    }
    const auto paintColumn = [&](int x, int computeNodes, bool isMaintenance) {
        if (computeNodes == 0)
            return;
        const double columnHeight = std::max(area.height() * std::min(computeNodes / machineSize, 1.0), 2.0);
        auto swatch = occurrenceSwatch(isMaintenance, /*isRepeat=*/false);
        swatch.outline = Qt::NoPen;
        swatch.paint(painter, QRectF(area.left() + x, area.bottom() - columnHeight, 1, columnHeight));
    };
    for (int x = 0; x < std::ssize(columns); ++x) {
        paintColumn(x, columns[x].computeNodes, /*isMaintenance=*/false);
        paintColumn(x, columns[x].underMaintenance, /*isMaintenance=*/true);
    }

    const QRectF heading(8, area.top(), area.left() - 16, area.height() / 2);
    painter.setPen(Theme::instance().text());
    painter.drawText(heading, Qt::AlignVCenter, tr("Share of the machine"));
    painter.setPen(Theme::instance().mutedText());
    painter.drawText(heading.translated(0, heading.height() - 2), Qt::AlignVCenter,
                     peak > 0 ? tr("At most %1").arg(percentOfMachine(peak)) : tr("None in this time"));
}

void ReservationTimeline::paintRowHeading(QPainter& painter, int row) const
{
    const auto& theme = Theme::instance();
    const auto& reservation = m_rows[row];
    const auto area = rowArea(row);
    // A bar may be too narrow to show its hatching, so the heading has a swatch with the same pattern.
    occurrenceSwatch(reservation.flags.maintenance, /*isRepeat=*/false)
        .paint(painter, QRectF(8, qRound(area.center().y()) - 6, 12, 12));
    const QRectF nameArea(26, area.top(), area.left() - 26 - shareColumnWidth - 6, area.height());
    painter.setPen(theme.text());
    painter.drawText(nameArea, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(toQString(reservation.name), Qt::ElideMiddle,
                                                      static_cast<int>(nameArea.width())));
    painter.setPen(theme.mutedText());
    painter.drawText(QRectF(0, area.top(), area.left() - 8, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                     reservation.nodes.empty() && reservation.watts > 0
                         ? Wording::watts(reservation.watts)
                         : percentOfMachine(reservation.places().size(*state().config)));
}

void ReservationTimeline::paintBars(QPainter& painter, const Reservation& reservation, int row) const
{
    const auto area = rowArea(row);
    painter.fillRect(QRectF(area.left(), area.bottom() - 1, area.width(), 1), Theme::instance().raised());
    // Where repeats would touch, draw one bar for all of them.
    const auto interval = reservation.flags.repeat.value_or(Seconds());
    const bool repeatsWouldTouch = interval > Seconds() && reservation.flags.repeatDays == RepeatDays::All
                                   && xOf(span().from + interval) - area.left() < 6;
    for (auto times = reservation.occurrenceAfter(span().from); times && times->from < span().until;
         times = reservation.occurrenceAfter(times->until)) {
        const bool isRepeat = times->from != reservation.span.from;
        if (isRepeat && repeatsWouldTouch)
            times->until = std::max(times->until, span().until);
        occurrenceSwatch(reservation.flags.maintenance, isRepeat).paint(painter, barOf(*times, row).toRect());
    }
}

void ReservationTimeline::paintRowNote(QPainter& painter, const Reservation& reservation, int row) const
{
    const auto area = rowArea(row).adjusted(6, 0, -6, 0);
    const auto paintNote = [&](const QString& text, double left) {
        painter.setPen(Theme::instance().mutedText());
        painter.drawText(QRectF(left, area.top(), area.width(), area.height()), Qt::AlignVCenter, text);
    };
    const auto times = reservation.occurrenceAfter(span().from);
    if (!times) {
        paintNote(tr("‹ until %1").arg(Wording::moment(reservation.span.until)), area.left());
        return;
    }
    if (times->from >= span().until) {
        const auto text = tr("from %1 ›").arg(Wording::moment(times->from));
        paintNote(text, area.right() - painter.fontMetrics().horizontalAdvance(text));
        return;
    }
    const auto text = tr("%1 from %2").arg(Wording::duration(times->length()), clockTime(times->from));
    const double textWidth = painter.fontMetrics().horizontalAdvance(text);
    const auto bar = barOf(*times, row);
    const auto next = reservation.occurrenceAfter(times->until);
    if (bar.right() + textWidth + 12 < std::min(next ? xOf(next->from) : area.right(), area.right()))
        paintNote(text, bar.right() + 6);
    else if (bar.left() - textWidth - 6 > std::max(area.left(), xOf(state().now) + 6))
        paintNote(text, bar.left() - textWidth - 6);
}

/// Marks the draft's time across all rows, which shows the reservations that it would overlap in time.
void ReservationTimeline::paintDraft(QPainter& painter, const Reservation& reservation) const
{
    auto tint = Theme::instance().accent();
    tint.setAlphaF(0.18F);
    const Swatch band{tint, Theme::instance().accent(), Qt::NoBrush, Qt::SolidLine};
    for (auto times = reservation.occurrenceAfter(span().from); times && times->from < span().until;
         times = reservation.occurrenceAfter(times->until))
        band.paint(painter, areaBetween(*times, plot().top() - 1, plot().bottom() + 1).adjusted(0, 0, 1, 0));
}

QStringList ReservationTimeline::describe(QPointF point) const
{
    if (!totalArea().contains(point))
        return ReservationChart::describe(point);
    const ReservedShare* largest = nullptr;
    for (const auto& share : m_shares) {
        const bool isNear = xOf(share.span.from) <= point.x() + 1 && xOf(share.span.until) >= point.x() - 1;
        if (isNear && (largest == nullptr || share.computeNodes > largest->computeNodes))
            largest = &share;
    }
    if (largest == nullptr)
        return {};
    Words names;
    for (const auto& reservation : m_rows) {
        if (!reservation.nodes.empty() && reservation.overlaps(largest->span))
            names.push_back(reservation.name);
    }
    return {
        tr("%1 reserved  ·  %2")
            .arg(percentOfMachine(largest->computeNodes), Wording::size(largest->computeNodes, *state().config)),
        tr("%1 to %2").arg(Wording::moment(largest->span.from), Wording::moment(largest->span.until)),
        Wording::list(names),
    };
}

} // namespace toroid
