// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/schedule/schedule_chart.h"

#include "gui/session/wording.h"

#include <QApplication>
#include <QMouseEvent>

#include <set>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Grip = ReservationDrag::Grip;

constexpr Seconds pastShown = 10h;
constexpr Seconds usualLength = 36h;
constexpr Seconds shortestLength = 5min;
constexpr Seconds longestLength = std::chrono::days(366);
constexpr double axisHeight = 24;
constexpr double laneHeight = 20;
/// Further reservations share the lanes.
constexpr std::size_t mostLanes = 4;
constexpr double gripWidth = 4;
constexpr double zoomStep = 1.25;
constexpr auto snapSteps = std::to_array<Seconds>({1min, 5min, 15min, 30min, 1h});

Seconds scaled(Seconds duration, double factor)
{
    return Seconds(std::llround(static_cast<double>(duration.count()) * factor));
}

Grip gripAt(QPointF point, const QRectF& area, const Reservation& reservation, Time now)
{
    // A small one keeps its middle for moving it.
    const double across = std::min(gripWidth, area.width() / 4);
    const double down = std::min(gripWidth, area.height() / 4);
    if (point.x() >= area.right() - across)
        return Grip::End;
    if (point.x() <= area.left() + across && !reservation.isActive(now))
        return Grip::Start;
    if (reservation.nodes.empty())
        return Grip::Body;
    if (point.y() <= area.top() + down)
        return Grip::Top;
    return point.y() >= area.bottom() - down ? Grip::Bottom : Grip::Body;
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

/// The place after or before `place` among `count`, where `count` stands for none.
std::ptrdiff_t stepped(std::ptrdiff_t place, std::ptrdiff_t count, int direction)
{
    return place == count && direction > 0 ? 0 : (place + direction + count) % count;
}

} // namespace

ScheduleChart::ScheduleChart(Selection& selection, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("The schedule"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&selection, &Selection::changed, this, qOverload<>(&QWidget::update));
}

void ScheduleChart::setSnapshot(SnapshotPtr snapshot, const Bitset& nodes)
{
    const auto before = std::exchange(m_snapshot, std::move(snapshot));
    const auto& state = m_snapshot->state;
    m_laneHolders.clear();
    for (const auto& reservation : state.reservations) {
        if (reservation.nodes.empty())
            m_laneHolders.push_back(reservation.name);
    }
    if (!before || before->state.config != state.config || nodes != m_rows.nodes()) {
        m_rows = ScheduleRows(nodes);
        m_schedule = {};
        m_press.reset();
        std::string longest;
        for (const int node : nodes)
            longest = std::max(longest, state.config->nodes[node].name,
                               [](const auto& a, const auto& b) { return a.size() < b.size(); });
        m_nameWidth = std::min(QFontMetrics(smallFont()).horizontalAdvance(toQString(longest)), 140) + 14;
        showRows(0, m_rows.count());
    }
    if (!before || before->state.origin != state.origin)
        resetView();
    else if (const auto then = before->state.now; !m_press && m_span.from <= then && then <= m_span.until)
        m_span = {m_span.from + (state.now - then), m_span.until + (state.now - then)};
    update();
}

void ScheduleChart::setSchedule(Schedule schedule)
{
    m_schedule = std::move(schedule);
    update();
}

void ScheduleChart::resetView()
{
    showRows(0, m_rows.count());
    showSpan(m_snapshot->state.now - pastShown, usualLength);
}

void ScheduleChart::showSpan(Time from, Seconds length)
{
    from = std::clamp(from, Time(), endOfTime - length);
    m_span = {from, from + length};
    update();
    emit spanChanged();
}

void ScheduleChart::showRows(double top, double count)
{
    const double all = std::max(m_rows.count(), 1);
    m_rowsInSight = std::clamp(count, 1.0, all);
    m_topRow = std::clamp(top, 0.0, all - m_rowsInSight);
    update();
}

void ScheduleChart::zoom(double factor)
{
    const double now = pointOf(m_snapshot->state.now, 0).x();
    zoomTime(factor, now >= plot().left() && now <= plot().right() ? now : plot().center().x());
    zoomRows(factor, plot().top());
}

void ScheduleChart::zoomTime(double factor, double x)
{
    const auto length = std::clamp(scaled(m_span.length(), 1 / factor), shortestLength, longestLength);
    showSpan(timeAt(x) - scaled(length, (x - plot().left()) / plot().width()), length);
}

void ScheduleChart::zoomRows(double factor, double y)
{
    const double count = std::max(m_rowsInSight / factor, 1.0);
    showRows(rowAt(y) - count * (y - plot().top()) / plot().height(), count);
}

void ScheduleChart::pan(QPointF distance)
{
    showRows(rowAt(plot().top() - distance.y()), m_rowsInSight);
    showSpan(timeAt(plot().left() - distance.x()), m_span.length());
}

QRectF ScheduleChart::plot() const
{
    auto area = plotWithLanes();
    const auto lanes = static_cast<double>(std::min(m_laneHolders.size(), mostLanes));
    area.setHeight(std::max(area.height() - lanes * laneHeight, 1.0));
    return area;
}

QRectF ScheduleChart::laneOf(const Reservation& reservation) const
{
    const auto place = std::ranges::find(m_laneHolders, reservation.name) - m_laneHolders.begin();
    const auto lane = static_cast<double>(place % mostLanes);
    return {plot().left(), plot().bottom() + lane * laneHeight + 3, plot().width(), laneHeight - 3};
}

QRectF ScheduleChart::plotWithLanes() const
{
    return {static_cast<double>(m_nameWidth), axisHeight, std::max(width() - m_nameWidth - 1.0, 1.0),
            std::max(height() - axisHeight - 1, 1.0)};
}

QPointF ScheduleChart::pointOf(Time time, double row) const
{
    const auto area = plot();
    const double along =
        static_cast<double>((time - m_span.from).count()) / static_cast<double>(m_span.length().count());
    return {area.left() + along * area.width(), area.top() + (row - m_topRow) / m_rowsInSight * area.height()};
}

QRectF ScheduleChart::areaOf(TimeSpan span, double top, double bottom) const
{
    // Cut well outside the plot, so that a job without a limit stays within what a painter can take.
    const auto margin = m_span.length() / 10;
    const auto cut = [&](Time time) { return std::clamp(time, m_span.from - margin, m_span.until + margin); };
    const auto cutRow = [&](double row) {
        return std::clamp(row, m_topRow - m_rowsInSight, m_topRow + 2 * m_rowsInSight);
    };
    return {pointOf(cut(span.from), cutRow(top)), pointOf(cut(span.until), cutRow(bottom))};
}

Time ScheduleChart::timeAt(double x) const
{
    return m_span.from + scaled(m_span.length(), (x - plot().left()) / plot().width());
}

double ScheduleChart::rowAt(double y) const
{
    return m_topRow + (y - plot().top()) / plot().height() * m_rowsInSight;
}

ReservationDrag::Spot ScheduleChart::spotAt(QPointF point) const
{
    return {timeAt(point.x()), std::clamp(static_cast<int>(rowAt(point.y())), 0, std::max(m_rows.count() - 1, 0))};
}

std::vector<ScheduleChart::Patch> ScheduleChart::patchesOf(const Reservation& reservation) const
{
    std::vector<Patch> patches;
    const auto rows = m_rows.rowsOf(reservation.nodes);
    for (auto span = reservation.occurrenceAfter(m_span.from); span && span->from < m_span.until;
         span = reservation.occurrenceAfter(span->until)) {
        if (reservation.nodes.empty()) {
            const auto along = areaOf(*span, 0, 1);
            const auto lane = laneOf(reservation);
            patches.push_back({{along.left(), lane.top(), along.width(), lane.height()}, *span});
        }
        rows.forEachRun(
            [&, span = *span](int first, int end) { patches.push_back({areaOf(span, first, end), span, first, end}); });
    }
    return patches;
}

const Schedule::Run* ScheduleChart::runAt(QPointF point) const
{
    const Schedule::Run* found = nullptr;
    const auto time = timeAt(point.x());
    const double row = rowAt(point.y());
    for (const auto& bar : m_schedule.bars) {
        const auto& run = m_schedule.runs[bar.run];
        if (bar.top <= row && row < bar.bottom && run.span.from <= time && time <= run.span.until)
            found = &run;
    }
    return plot().contains(point) ? found : nullptr;
}

const Reservation* ScheduleChart::reservationAt(QPointF point) const
{
    // Of several, the smallest, which could be reached nowhere else.
    const Reservation* found = nullptr;
    double smallest = std::numeric_limits<double>::max();
    for (const auto& reservation : m_snapshot->state.reservations) {
        for (const auto& patch : patchesOf(reservation)) {
            const double size = patch.area.width() * patch.area.height();
            if (patch.area.adjusted(-2, -2, 2, 2).contains(point) && size < smallest) {
                found = &reservation;
                smallest = size;
            }
        }
    }
    return plotWithLanes().contains(point) ? found : nullptr;
}

std::optional<ReservationDrag> ScheduleChart::dragFrom(QPointF point) const
{
    if (!m_editable || !plotWithLanes().contains(point) || m_rows.count() == 0)
        return std::nullopt;
    const auto now = m_snapshot->state.now;
    if (const auto* reservation = reservationAt(point)) {
        for (const auto& patch : patchesOf(*reservation)) {
            if (patch.area.adjusted(-2, -2, 2, 2).contains(point))
                return ReservationDrag{gripAt(point, patch.area, *reservation, now), spotAt(point), *reservation,
                                       patch.firstRow, patch.endRow};
        }
    }
    // A planned job gives way to a reservation, so its place counts as empty.
    const auto* run = runAt(point);
    if (timeAt(point.x()) < now || !plot().contains(point) || (run != nullptr && run->kind != Schedule::Kind::Planned))
        return std::nullopt;
    return ReservationDrag{Grip::New, spotAt(point)};
}

std::optional<Reservation> ScheduleChart::draft() const
{
    if (!m_press || !m_press->moved || !m_press->drag)
        return std::nullopt;
    const auto* step = std::ranges::lower_bound(snapSteps, scaled(m_span.length(), gripWidth / plot().width()));
    return m_press->drag->draggedTo(spotAt(m_press->last), m_rows, step != snapSteps.end() ? *step : snapSteps.back(),
                                    m_snapshot->state.now);
}

void ScheduleChart::selectAt(QPointF point)
{
    if (const auto* run = runAt(point))
        m_selection.selectJob(run->record.reference(), m_snapshot->state);
    else if (const auto* reservation = reservationAt(point))
        m_selection.selectReservation(reservation->name);
    else if (point.x() < plot().left() && point.y() >= plot().top() && m_rows.count() > 0)
        m_selection.select(std::nullopt, m_rows.nodeIn(spotAt(point).row));
    else
        m_selection.clear();
}

void ScheduleChart::selectNextJob(int direction)
{
    Bitset inSight;
    for (const auto& bar : m_schedule.bars) {
        const auto& span = m_schedule.runs[bar.run].span;
        if (span.until > m_span.from && span.from < m_span.until && bar.bottom > m_topRow
            && bar.top < m_topRow + m_rowsInSight)
            inSight.insert(bar.run);
    }
    std::vector<JobReference> jobs;
    std::set<std::pair<JobId, decltype(JobReference::task)>> listed;
    for (const int run : inSight) {
        // A job that was requeued has several runs.
        if (const auto job = m_schedule.runs[run].record.reference(); listed.emplace(job.id, job.task).second)
            jobs.push_back(job);
    }
    if (jobs.empty())
        return;
    const auto& state = m_snapshot->state;
    const auto selected = m_selection.reference(state);
    const auto place = (selected ? std::ranges::find(jobs, *selected) : jobs.end()) - jobs.begin();
    m_selection.selectJob(jobs[stepped(place, std::ssize(jobs), direction)], state);
}

void ScheduleChart::selectNextReservation(int direction)
{
    const auto& all = m_snapshot->state.reservations;
    if (all.empty())
        return;
    const auto place = std::ranges::find(all, m_selection.reservation().value_or(""), &Reservation::name) - all.begin();
    const auto& next = all[stepped(place, std::ssize(all), direction)];
    m_selection.selectReservation(next.name);
    if (const auto span = next.occurrenceAfter(m_snapshot->state.now); span && patchesOf(next).empty())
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
    const auto drawn = draft();
    const auto press = std::exchange(m_press, std::nullopt);
    unsetCursor();
    update();
    if (press && !press->moved && event->button() == Qt::LeftButton)
        selectAt(event->position());
    else if (drawn && press && press->drag && *drawn != press->drag->reservation)
        emit reservationDrawn(*drawn);
}

void ScheduleChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto* reservation = m_editable ? reservationAt(event->position()) : nullptr)
        emit reservationDrawn(*reservation);
}

void ScheduleChart::wheelEvent(QWheelEvent* event)
{
    const auto point = event->position();
    const QPointF turn = event->angleDelta();
    const double factor = std::pow(zoomStep, turn.y() / 120);
    if (event->modifiers().testFlag(Qt::ShiftModifier))
        pan({0, turn.y() / 2});
    else if (std::abs(turn.x()) > std::abs(turn.y()))
        pan({turn.x() / 2, 0});
    else if (event->modifiers().testFlag(Qt::ControlModifier) || point.x() < plot().left())
        zoomRows(factor, point.y());
    else
        zoomTime(factor, point.x());
}

void ScheduleChart::keyPressEvent(QKeyEvent* event)
{
    constexpr double stride = 60;
    const int direction = event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Left: pan({stride, 0}); break;
    case Qt::Key_Right: pan({-stride, 0}); break;
    case Qt::Key_Up: pan({0, stride}); break;
    case Qt::Key_Down: pan({0, -stride}); break;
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
