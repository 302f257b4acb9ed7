// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reservations/reservation_timeline.h"

#include "gui/session/wording.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace toroid {
namespace {

/// The height of the top row, which shows the reserved share of the machine.
constexpr double totalRowHeight = 38;
constexpr double minReservationBarWidth = 5;
/// The room in a row's heading for the swatch, the percentage and the margins.
constexpr int headingExtraWidth = 92;
/// A view that starts near the snapshot's time shows a sixteenth of its length before that time.
constexpr int pastDivisor = 16;

} // namespace

ReservationTimeline::ReservationTimeline(Selection& selection, QWidget* parent)
    : ReservationChart(selection, parent)
    , m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setAccessibleName(tr("The reservations over time"));
    setMinimumHeight(110);
    m_scrollBar->setCursor(Qt::ArrowCursor);
    connect(m_scrollBar, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&selection, &Selection::changed, this, &ReservationTimeline::revealSelection);
}

void ReservationTimeline::setSnapshot(SnapshotPtr snapshot, std::vector<Reservation> rows)
{
    const auto oldRow = selectedRow();
    const bool isFirst = !hasSnapshot();
    const bool hasChanged = isFirst || rows != m_rows || state().config != snapshot->state.config;
    m_rows = std::move(rows);
    if (hasChanged) {
        m_sharesSpan.reset();
        layOutRows();
    }
    showSnapshot(std::move(snapshot));
    // A reservation that has just been created is selected before a snapshot gives it a row, so scroll to it now.
    if (!oldRow)
        revealSelection();
}

void ReservationTimeline::resetView()
{
    constexpr Seconds week = std::chrono::days(7);
    showSpan(state().now - week / pastDivisor, week);
}

void ReservationTimeline::showLength(Seconds length)
{
    const auto now = state().now;
    const bool showsNow = span().from <= now && now <= span().until;
    showSpan(showsNow ? now - length / pastDivisor : span().from + (span().length() - length) / 2, length);
}

void ReservationTimeline::layOutRows()
{
    const QFontMetrics metrics(smallFont());
    int nameWidth = 70;
    for (const auto& reservation : m_rows)
        nameWidth = std::max(nameWidth, metrics.horizontalAdvance(toQString(reservation.name)));
    m_headingWidth = std::min(nameWidth, 130) + headingExtraWidth;

    // Shrink the rows to fit. The scroll bar appears only when they have reached their least height.
    const auto viewport = rowsViewport().toRect();
    const auto count = static_cast<int>(m_rows.size());
    m_rowHeight = std::clamp(viewport.height() / std::max(count, 1), metrics.height() + 5, metrics.height() + 14);
    const int barWidth = m_scrollBar->sizeHint().width();
    m_scrollBar->setRange(0, std::max(count * m_rowHeight - viewport.height(), 0));
    m_scrollBar->setSingleStep(m_rowHeight);
    m_scrollBar->setPageStep(viewport.height());
    m_scrollBar->setGeometry(width() - barWidth, viewport.top(), barWidth, viewport.height());
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
}

void ReservationTimeline::updateShares()
{
    if (std::exchange(m_sharesSpan, span()) != span())
        m_shares = reservedShares(m_rows, span(), *state().config);
}

QRectF ReservationTimeline::plot() const
{
    const double right = width() - 1 - (m_scrollBar->isHidden() ? 0 : m_scrollBar->width());
    return {static_cast<double>(m_headingWidth), axisHeight, std::max(right - m_headingWidth, 1.0),
            std::max(height() - axisHeight - 1, totalRowHeight + 1)};
}

QRectF ReservationTimeline::totalArea() const
{
    return {plot().topLeft(), QSizeF(plot().width(), totalRowHeight)};
}

QRectF ReservationTimeline::rowsViewport() const
{
    return plot().adjusted(0, totalRowHeight, 0, 0);
}

QRectF ReservationTimeline::rowArea(int row) const
{
    const auto viewport = rowsViewport();
    return {viewport.topLeft() + QPointF(0, row * m_rowHeight - m_scrollBar->value()),
            QSizeF(viewport.width(), m_rowHeight)};
}

std::optional<int> ReservationTimeline::rowAt(QPointF point) const
{
    const double y = point.y() - rowsViewport().top();
    const int row = (static_cast<int>(y) + m_scrollBar->value()) / m_rowHeight;
    return y >= 0 && row < std::ssize(m_rows) ? std::optional(row) : std::nullopt;
}

std::optional<int> ReservationTimeline::selectedRow() const
{
    const auto found = std::ranges::find(m_rows, selection().reservation().value_or(""), &Reservation::name);
    return found != m_rows.end() ? std::optional(static_cast<int>(found - m_rows.begin())) : std::nullopt;
}

QRectF ReservationTimeline::barOf(TimeSpan times, int row) const
{
    const auto area = rowArea(row);
    const int margin = m_rowHeight / 6;
    auto bar = areaBetween(times, area.top() + margin, area.bottom() - margin);
    bar.setWidth(std::max(bar.width(), minReservationBarWidth));
    return bar;
}

std::optional<QRectF> ReservationTimeline::barAt(QPointF point) const
{
    constexpr double tolerance = 2;
    const auto row = rowAt(point);
    if (!row || !plot().contains(point))
        return std::nullopt;
    const auto& reservation = m_rows[*row];
    for (auto times = reservation.occurrenceAfter(timeAt(point.x() - minReservationBarWidth - tolerance));
         times && xOf(times->from) <= point.x() + tolerance; times = reservation.occurrenceAfter(times->until)) {
        if (const auto bar = barOf(*times, *row); point.x() <= bar.right() + tolerance)
            return bar;
    }
    return std::nullopt;
}

const Reservation* ReservationTimeline::reservationAt(QPointF point) const
{
    const auto row = rowAt(point);
    return row && (point.x() < plot().left() || barAt(point)) ? &m_rows[*row] : nullptr;
}

std::optional<ReservationDrag> ReservationTimeline::dragFrom(QPointF point) const
{
    const auto time = timeAt(point.x());
    const auto* reservation = reservationAt(point);
    if (const auto bar = barAt(point); bar && reservation != nullptr)
        return ReservationDrag{gripAt(point, *bar, *reservation), time, *reservation};
    if (!plot().contains(point) || time < state().now)
        return std::nullopt;
    return ReservationDrag{ReservationDrag::Grip::New, time};
}

void ReservationTimeline::selectAt(QPointF point)
{
    if (const auto row = rowAt(point))
        selection().selectReservation(m_rows[*row].name);
    else
        selection().clear();
}

void ReservationTimeline::scrollRows(double pixels)
{
    m_scrollBar->setValue(m_scrollBar->value() + qRound(pixels));
}

void ReservationTimeline::selectRowAtDistance(int distance)
{
    if (m_rows.empty())
        return;
    const auto last = static_cast<int>(m_rows.size()) - 1;
    const auto row = selectedRow();
    selection().selectReservation(m_rows[row ? std::clamp(*row + distance, 0, last) : distance > 0 ? 0 : last].name);
}

void ReservationTimeline::revealSelection()
{
    const auto row = selectedRow();
    if (!row)
        return;
    const auto area = rowArea(*row);
    scrollRows(std::min(area.top() - rowsViewport().top(), std::max(area.bottom() - rowsViewport().bottom(), 0.0)));
    reveal(m_rows[*row]);
}

void ReservationTimeline::resizeEvent(QResizeEvent* /*event*/)
{
    layOutRows();
}

void ReservationTimeline::keyPressEvent(QKeyEvent* event)
{
    const int rowsInSight = std::max(m_scrollBar->pageStep() / m_rowHeight, 1);
    switch (event->key()) {
    case Qt::Key_Up: selectRowAtDistance(-1); break;
    case Qt::Key_Down: selectRowAtDistance(1); break;
    case Qt::Key_PageUp: selectRowAtDistance(-rowsInSight); break;
    case Qt::Key_PageDown: selectRowAtDistance(rowsInSight); break;
    default: ReservationChart::keyPressEvent(event);
    }
}

} // namespace toroid
