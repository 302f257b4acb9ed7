// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/reservation_chart.h"

#include "gui/charts/time_ticks.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QPainter>

#include <cmath>

namespace toroid {
namespace {

constexpr Seconds minSpanLength = std::chrono::minutes(5);
constexpr Seconds maxSpanLength = std::chrono::days(366);

Seconds scaleDuration(Seconds duration, double factor)
{
    return Seconds(std::llround(static_cast<double>(duration.count()) * factor));
}

} // namespace

ReservationChart::ReservationChart(Selection& selection, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&selection, &Selection::changed, this, [this] {
        m_keyboardDraft.reset();
        update();
    });
}

void ReservationChart::setEditable(bool editable)
{
    if (std::exchange(m_editable, editable) && !editable)
        cancelDraft();
}

void ReservationChart::showSnapshot(SnapshotPtr snapshot)
{
    const auto oldSnapshot = std::exchange(m_snapshot, std::move(snapshot));
    const bool isAnotherCluster = !oldSnapshot || oldSnapshot->state.origin != state().origin;
    if (isAnotherCluster) {
        cancelDraft();
        resetView();
    } else if (const auto oldTime = oldSnapshot->state.now;
               !m_press && !m_keyboardDraft && m_span.from <= oldTime && oldTime <= m_span.until) {
        m_span = {m_span.from + (state().now - oldTime), m_span.until + (state().now - oldTime)};
    }
    // Drop the draft of a reservation that no longer exists, or the form would create that reservation again.
    if (const auto edited = draft();
        edited && !edited->name.empty() && state().findReservation(edited->name) == nullptr)
        cancelDraft();
    update();
}

void ReservationChart::showSpan(Time from, Seconds length)
{
    from = std::clamp(from, Time(), endOfTime - length);
    m_span = {from, from + length};
    update();
    emit spanChanged();
}

void ReservationChart::reveal(const Reservation& reservation)
{
    if (const auto next = reservation.occurrenceAfter(state().now); next && !reservation.overlaps(m_span))
        showSpan(std::max(next->from, state().now) - m_span.length() / 4, m_span.length());
}

void ReservationChart::zoom(double factor)
{
    const double nowX = xOf(state().now);
    zoomTime(factor, nowX >= plot().left() && nowX <= plot().right() ? nowX : plot().center().x());
}

void ReservationChart::zoomTime(double factor, double x)
{
    const auto length = std::clamp(scaleDuration(m_span.length(), 1 / factor), minSpanLength, maxSpanLength);
    showSpan(timeAt(x) - scaleDuration(length, (x - plot().left()) / plot().width()), length);
}

void ReservationChart::pan(QPointF distance)
{
    scrollRows(-distance.y());
    showSpan(timeAt(plot().left() - distance.x()), m_span.length());
}

const Reservation* ReservationChart::selectedReservation() const
{
    return state().findReservation(m_selection.reservation().value_or(""));
}

double ReservationChart::xOf(Time time) const
{
    const auto area = plot();
    return area.left() + std::chrono::duration<double>(time - m_span.from) / m_span.length() * area.width();
}

Time ReservationChart::timeAt(double x) const
{
    return m_span.from + scaleDuration(m_span.length(), (x - plot().left()) / plot().width());
}

QRectF ReservationChart::areaBetween(TimeSpan times, double top, double bottom) const
{
    // Clamp to just outside the plot, so that a span without a limit doesn't overflow QPainter's coordinates.
    const auto margin = m_span.length() / 10;
    const auto clampedX = [&](Time time) { return xOf(std::clamp(time, m_span.from - margin, m_span.until + margin)); };
    return {QPointF(clampedX(times.from), top), QPointF(clampedX(times.until), bottom)};
}

void ReservationChart::paintLabel(QPainter& painter, QPointF corner, const QString& text, const QColor& colour)
{
    const auto metrics = painter.fontMetrics();
    const QRectF labelRect(corner, QSizeF(metrics.horizontalAdvance(text) + 8, metrics.height() + 2));
    painter.fillRect(labelRect, colour);
    painter.setPen(Theme::textColourOn(colour));
    painter.drawText(labelRect, Qt::AlignCenter, text);
}

void ReservationChart::paintTimeAxis(QPainter& painter) const
{
    const auto& theme = Theme::instance();
    const auto area = plot();
    const double nowX = xOf(state().now);
    painter.setPen(theme.mutedText());
    for (const auto& [time, label] : timeTicks(m_span, static_cast<int>(area.width()))) {
        const double x = xOf(time);
        const double halfLabelWidth = painter.fontMetrics().horizontalAdvance(label) / 2.0;
        painter.fillRect(QRectF(x, area.top() - 4, 1, area.height() + 4), theme.border());
        const bool isClearOfNowLabel = std::abs(x - nowX) > halfLabelWidth + 20;
        if (isClearOfNowLabel && x + halfLabelWidth < width())
            painter.drawText(QPointF(x - halfLabelWidth, area.top() - 8), label);
    }
}

void ReservationChart::paintNow(QPainter& painter) const
{
    const auto now = state().now;
    if (now < m_span.from || now > m_span.until)
        return;
    const double x = xOf(now);
    const auto colour = Theme::instance().text();
    const auto text = m_snapshot->isReplay ? tr("Then") : tr("Now");
    painter.fillRect(QRectF(x - 1, 8, 2, height() - 8), colour);
    paintLabel(painter, {x - 4 - painter.fontMetrics().horizontalAdvance(text) / 2.0, 4}, text, colour);
}

void ReservationChart::paintDraftOrHoverCard(QPainter& painter) const
{
    if (m_keyboardDraft) {
        const auto lines = describeOccurrence(*m_keyboardDraft, Time())
                           << tr("Shift+arrows move it, and Ctrl+arrows its end")
                           << tr("Enter opens the form, and Esc cancels");
        // Use the side of the chart that the draft isn't on.
        const auto visibleOccurrence = m_keyboardDraft->occurrenceAfter(m_span.from).value_or(m_keyboardDraft->span);
        const bool isOnLeft = xOf(visibleOccurrence.from) < plot().center().x();
        paintHoverCard(painter, rect(), QPoint(isOnLeft ? width() : 0, static_cast<int>(axisHeight)), lines);
    } else if (const auto dragged = draft(); dragged && m_pointer) {
        paintHoverCard(painter, rect(), m_pointer->toPoint(), describeOccurrence(*dragged, Time()));
    } else if (const auto point = hoverPoint()) {
        paintHoverCard(painter, rect(), point->toPoint(), describe(*point));
    }
}

QStringList ReservationChart::describe(QPointF point) const
{
    // The pointer may be a few pixels past the end of the occurrence that it is on.
    constexpr double tolerance = 6;
    const auto* reservation = reservationAt(point);
    return reservation != nullptr ? describeOccurrence(*reservation, timeAt(point.x() - tolerance)) : QStringList();
}

QStringList ReservationChart::describeOccurrence(const Reservation& reservation, Time time) const
{
    const auto& config = *state().config;
    const auto times = reservation.occurrenceAfter(time).value_or(reservation.span);
    QStringList lines{
        reservation.name.empty() ? tr("New reservation") : tr("Reservation %1").arg(toQString(reservation.name)),
        tr("%1 to %2  ·  %3")
            .arg(Wording::moment(times.from), Wording::moment(times.until), Wording::duration(times.length())),
    };
    if (!reservation.nodes.empty() || reservation.watts > 0) {
        const auto nodes =
            reservation.nodes.empty() ? tr("on any nodes") : toQString(formatPlaces(reservation.places(), config));
        lines.append(tr("%1  ·  %2").arg(Wording::reserved(reservation, config), nodes));
    }
    if (reservation.flags != ReservationFlags())
        lines.append(Wording::list(listItems(formatReservationFlags(reservation.flags))));
    return lines;
}

} // namespace toroid
