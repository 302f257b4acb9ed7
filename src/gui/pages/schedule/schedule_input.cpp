// SPDX-License-Identifier: GPL-3.0-only
// The part of ScheduleChart that handles the mouse and the keyboard.
#include "gui/pages/schedule/schedule_chart.h"

#include <QApplication>
#include <QMouseEvent>

#include <set>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Grip = ReservationDrag::Grip;

constexpr double gripWidth = 4;
constexpr double zoomStep = 1.25;
constexpr auto snapSteps = std::to_array<Seconds>({1min, 5min, 15min, 30min, 1h});

Grip gripAt(QPointF point, const QRectF& area, const Reservation& reservation, Time now)
{
    // Shrink the edge grips of a small rectangle, so that its middle can still be dragged.
    const double horizontalGrip = std::min(gripWidth, area.width() / 4);
    const double verticalGrip = std::min(gripWidth, area.height() / 4);
    if (point.x() >= area.right() - horizontalGrip)
        return Grip::End;
    if (point.x() <= area.left() + horizontalGrip && !reservation.isActive(now))
        return Grip::Start;
    if (reservation.nodes.empty())
        return Grip::Body;
    if (point.y() <= area.top() + verticalGrip)
        return Grip::Top;
    return point.y() >= area.bottom() - verticalGrip ? Grip::Bottom : Grip::Body;
}

Qt::CursorShape cursorFor(Grip grip)
{
    switch (grip) {
    case Grip::New: return Qt::CrossCursor;
    case Grip::Body: return Qt::SizeAllCursor;
    case Grip::Start:
    case Grip::End: return Qt::SizeHorCursor;
    default: return Qt::SizeVerCursor;
    }
}

/// Returns the next or previous index, wrapping at the ends. An index equal to `count` means that nothing is selected.
std::ptrdiff_t wrappedNextIndex(std::ptrdiff_t index, std::ptrdiff_t count, int direction)
{
    return index == count && direction > 0 ? 0 : (index + direction + count) % count;
}

} // namespace

std::optional<ReservationDrag> ScheduleChart::dragFrom(QPointF point) const
{
    if (!m_editable || !plotWithLanes().contains(point) || m_rows.count() == 0)
        return std::nullopt;
    const auto now = m_snapshot->state.now;
    if (const auto* reservation = reservationAt(point)) {
        for (const auto& box : boxesOf(*reservation)) {
            if (box.area.adjusted(-2, -2, 2, 2).contains(point))
                return ReservationDrag{gripAt(point, box.area, *reservation, now), positionAt(point), *reservation,
                                       box.firstRow, box.endRow};
        }
    }
    // A planned job would be rescheduled around a reservation, so its bar counts as empty space.
    const auto* run = runAt(point);
    if (timeAt(point.x()) < now || !plot().contains(point) || (run != nullptr && run->kind != Schedule::Kind::Planned))
        return std::nullopt;
    return ReservationDrag{Grip::New, positionAt(point)};
}

std::optional<Reservation> ScheduleChart::draggedReservation() const
{
    if (!m_press || !m_press->moved || !m_press->drag)
        return std::nullopt;
    const auto* step = std::ranges::lower_bound(snapSteps, timeAt(plot().left() + gripWidth) - m_span.from);
    return m_press->drag->draggedTo(positionAt(m_press->last), m_rows,
                                    step != snapSteps.end() ? *step : snapSteps.back(), m_snapshot->state.now);
}

void ScheduleChart::selectAt(QPointF point)
{
    if (const auto* run = runAt(point))
        m_selection.selectJob(run->record.userFacingId(), m_snapshot->state);
    else if (const auto* reservation = reservationAt(point))
        m_selection.selectReservation(reservation->name);
    else if (point.x() < plot().left() && point.y() >= plot().top() && m_rows.count() > 0)
        m_selection.select(std::nullopt, m_rows.nodeIn(positionAt(point).row));
    else
        m_selection.clear();
}

void ScheduleChart::selectNextJob(int direction)
{
    Bitset visibleRuns;
    for (const auto& bar : m_schedule.bars) {
        const auto& span = m_schedule.runs[bar.run].span;
        if (span.until > m_span.from && span.from < m_span.until && bar.bottom > m_topRow
            && bar.top < m_topRow + m_visibleRowCount)
            visibleRuns.insert(bar.run);
    }
    std::vector<JobReference> jobs;
    std::set<std::pair<JobId, decltype(JobReference::arrayIndex)>> listedJobs;
    for (const int run : visibleRuns) {
        // A requeued job has several runs, so list each job only once.
        if (const auto job = m_schedule.runs[run].record.userFacingId();
            listedJobs.emplace(job.id, job.arrayIndex).second)
            jobs.push_back(job);
    }
    if (jobs.empty())
        return;
    const auto& state = m_snapshot->state;
    const auto selectedJob = m_selection.reference(state);
    const auto index = (selectedJob ? std::ranges::find(jobs, *selectedJob) : jobs.end()) - jobs.begin();
    m_selection.selectJob(jobs[wrappedNextIndex(index, std::ssize(jobs), direction)], state);
}

void ScheduleChart::selectNextReservation(int direction)
{
    const auto& reservations = m_snapshot->state.reservations;
    if (reservations.empty())
        return;
    const auto index = std::ranges::find(reservations, m_selection.reservation().value_or(""), &Reservation::name)
                       - reservations.begin();
    const auto& next = reservations[wrappedNextIndex(index, std::ssize(reservations), direction)];
    m_selection.selectReservation(next.name);
    if (const auto span = next.occurrenceAfter(m_snapshot->state.now); span && boxesOf(next).empty())
        showSpan(span->from - m_span.length() / 4, m_span.length());
}

void ScheduleChart::editSelectedReservation()
{
    const auto* reservation = m_snapshot->state.findReservation(m_selection.reservation().value_or(""));
    if (m_editable && reservation != nullptr)
        emit reservationDrawn(*reservation);
}

void ScheduleChart::mousePressEvent(QMouseEvent* event)
{
    const auto point = event->position();
    m_press = Press{point, point, false, event->button() == Qt::LeftButton ? dragFrom(point) : std::nullopt};
}

void ScheduleChart::mouseMoveEvent(QMouseEvent* event)
{
    const auto point = event->position();
    m_pointer = point;
    if (!m_press) {
        const auto drag = dragFrom(point);
        setCursor(drag ? cursorFor(drag->grip) : Qt::ArrowCursor);
    } else if (m_press->moved || (point - m_press->start).manhattanLength() >= QApplication::startDragDistance()) {
        m_press->moved = true;
        const auto distance = point - std::exchange(m_press->last, point);
        if (!m_press->drag) {
            setCursor(Qt::ClosedHandCursor);
            pan(distance);
        }
    }
    update();
}

void ScheduleChart::mouseReleaseEvent(QMouseEvent* event)
{
    const auto editedReservation = draggedReservation();
    const auto press = std::exchange(m_press, std::nullopt);
    unsetCursor();
    update();
    if (press && !press->moved && event->button() == Qt::LeftButton)
        selectAt(event->position());
    else if (editedReservation && press && press->drag && *editedReservation != press->drag->reservation)
        emit reservationDrawn(*editedReservation);
}

void ScheduleChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto* reservation = m_editable ? reservationAt(event->position()) : nullptr)
        emit reservationDrawn(*reservation);
}

void ScheduleChart::wheelEvent(QWheelEvent* event)
{
    const auto point = event->position();
    const QPointF wheelDelta = event->angleDelta();
    const double factor = std::pow(zoomStep, wheelDelta.y() / 120);
    if (event->modifiers().testFlag(Qt::ShiftModifier))
        pan({0, wheelDelta.y() / 2});
    else if (std::abs(wheelDelta.x()) > std::abs(wheelDelta.y()))
        pan({wheelDelta.x() / 2, 0});
    else if (event->modifiers().testFlag(Qt::ControlModifier) || point.x() < plot().left())
        zoomRows(factor, point.y());
    else
        zoomTime(factor, point.x());
}

void ScheduleChart::keyPressEvent(QKeyEvent* event)
{
    constexpr double panStep = 60;
    const int direction = event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Left: pan({panStep, 0}); break;
    case Qt::Key_Right: pan({-panStep, 0}); break;
    case Qt::Key_Up: pan({0, panStep}); break;
    case Qt::Key_Down: pan({0, -panStep}); break;
    case Qt::Key_J: selectNextJob(direction); break;
    case Qt::Key_R: selectNextReservation(direction); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: editSelectedReservation(); break;
    case Qt::Key_Home: resetView(); break;
    case Qt::Key_Equal:
    case Qt::Key_Plus: zoom(zoomStep); break;
    case Qt::Key_Minus: zoom(1 / zoomStep); break;
    case Qt::Key_Escape:
        if (!std::exchange(m_press, std::nullopt))
            m_selection.clear();
        update();
        break;
    default: QWidget::keyPressEvent(event);
    }
}

void ScheduleChart::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    update();
}

} // namespace toroid
