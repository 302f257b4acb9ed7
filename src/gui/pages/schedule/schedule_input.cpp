// SPDX-License-Identifier: GPL-3.0-only
// The part of ScheduleChart that handles the mouse and the keyboard.
#include "gui/pages/schedule/schedule_chart.h"

#include <QMouseEvent>

#include <cmath>
#include <set>

namespace toroid {
namespace {

/// Returns Top or Bottom if the point is on that edge of the area, and otherwise Body.
ReservationDrag::Grip verticalGripAt(QPointF point, const QRectF& area)
{
    using enum ReservationDrag::Grip;
    // Shrink the edges of a thin area, so that its middle can still be dragged.
    const double edgeHeight = std::min(4.0, area.height() / 4);
    if (point.y() <= area.top() + edgeHeight)
        return Top;
    return point.y() >= area.bottom() - edgeHeight ? Bottom : Body;
}

/// Returns the next or previous index, wrapping at the ends. An index equal to `count` means that nothing is selected.
std::ptrdiff_t wrappedNextIndex(std::ptrdiff_t index, std::ptrdiff_t count, int direction)
{
    return index == count && direction > 0 ? 0 : (index + direction + count) % count;
}

} // namespace

std::optional<ReservationDrag> ScheduleChart::dragFrom(QPointF point) const
{
    if (!plotWithLanes().contains(point) || m_rows.count() == 0)
        return std::nullopt;
    const auto time = timeAt(point.x());
    const int row = nearestRow(point.y());
    if (const auto* reservation = reservationAt(point)) {
        for (const auto& box : boxesOf(*reservation)) {
            if (!box.area.adjusted(-2, -2, 2, 2).contains(point))
                continue;
            auto grip = gripAt(point, box.area, *reservation);
            if (grip == ReservationDrag::Grip::Body && !reservation->nodes.empty())
                grip = verticalGripAt(point, box.area);
            return ReservationDrag{grip, time, *reservation, row, box.firstRow, box.endRow};
        }
    }
    // A planned job would be rescheduled around a reservation, so its bar counts as empty space.
    const auto* run = runAt(point);
    if (time < state().now || !plot().contains(point) || (run != nullptr && run->kind != Schedule::Kind::Planned))
        return std::nullopt;
    return ReservationDrag{.grip = ReservationDrag::Grip::New, .from = time, .fromRow = row};
}

Bitset ScheduleChart::draggedNodes(const ReservationDrag& drag, QPointF to) const
{
    const auto& nodes = drag.reservation.nodes;
    const auto nodesWithoutRow = nodes - m_rows.nodes();
    return nodesWithoutRow | m_rows.nodesIn(drag.draggedRows(m_rows.rowsOf(nodes), nearestRow(to.y()), m_rows.count()));
}

Bitset ScheduleChart::suggestedNodes() const
{
    Bitset rowsInSight;
    rowsInSight.insertRange(nearestRow(plot().top()), nearestRow(plot().bottom() - 0.01) + 1);
    return m_rows.nodesIn(rowsInSight);
}

void ScheduleChart::selectAt(QPointF point)
{
    if (const auto* run = runAt(point))
        selection().selectJob(run->record.userFacingId(), state());
    else if (const auto* reservation = reservationAt(point))
        selection().selectReservation(reservation->name);
    else if (point.x() < plot().left() && point.y() >= plot().top() && m_rows.count() > 0)
        selection().select(std::nullopt, m_rows.nodeIn(nearestRow(point.y())));
    else
        selection().clear();
}

void ScheduleChart::selectNextJob(int direction)
{
    Bitset visibleRuns;
    for (const auto& bar : m_schedule.bars) {
        const auto& times = m_schedule.runs[bar.run].span;
        if (times.until > span().from && times.from < span().until && bar.bottom > m_topRow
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
    const auto selectedJob = selection().reference(state());
    const auto index = (selectedJob ? std::ranges::find(jobs, *selectedJob) : jobs.end()) - jobs.begin();
    selection().selectJob(jobs[wrappedNextIndex(index, std::ssize(jobs), direction)], state());
}

void ScheduleChart::selectNextReservation(int direction)
{
    const auto& reservations = state().reservations;
    if (reservations.empty())
        return;
    const auto index = std::ranges::find(reservations, selection().reservation().value_or(""), &Reservation::name)
                       - reservations.begin();
    const auto& next = reservations[wrappedNextIndex(index, std::ssize(reservations), direction)];
    selection().selectReservation(next.name);
    reveal(next);
}

void ScheduleChart::wheelEvent(QWheelEvent* event)
{
    const auto point = event->position();
    const QPointF delta = event->angleDelta();
    const bool pans = event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(delta.x()) > std::abs(delta.y());
    if (!pans && (event->modifiers().testFlag(Qt::ControlModifier) || point.x() < plot().left()))
        zoomRows(std::pow(zoomStep, delta.y() / double{QWheelEvent::DefaultDeltasPerStep}), point.y());
    else
        ReservationChart::wheelEvent(event);
}

void ScheduleChart::keyPressEvent(QKeyEvent* event)
{
    const int direction = event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_J: selectNextJob(direction); break;
    case Qt::Key_R: selectNextReservation(direction); break;
    default: ReservationChart::keyPressEvent(event);
    }
}

} // namespace toroid
