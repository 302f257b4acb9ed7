// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/schedule/schedule_chart.h"

#include "gui/session/wording.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr Seconds defaultPastLength = 10h;
constexpr Seconds defaultSpanLength = 36h;
constexpr double laneHeight = 20;
/// A reservation without nodes is drawn in a lane below the plot. If there are more than this, they share lanes.
constexpr std::size_t maxLanes = 4;

} // namespace

ScheduleChart::ScheduleChart(Selection& selection, QWidget* parent)
    : ReservationChart(selection, parent)
{
    setAccessibleName(tr("The schedule"));
}

void ScheduleChart::setSnapshot(SnapshotPtr snapshot, const Bitset& nodes)
{
    const auto& config = snapshot->state.config;
    m_laneReservations.clear();
    for (const auto& reservation : snapshot->state.reservations) {
        if (reservation.nodes.empty())
            m_laneReservations.push_back(reservation.name);
    }
    if (!hasSnapshot() || state().config != config || nodes != m_rows.nodes()) {
        m_rows = ScheduleRows(nodes);
        m_schedule = {};
        cancelDraft();
        std::string longestName;
        for (const int node : nodes)
            longestName = std::max(longestName, config->nodes[node].name,
                                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
        m_nodeNameWidth = std::min(QFontMetrics(smallFont()).horizontalAdvance(toQString(longestName)), 140) + 14;
        showRows(0, m_rows.count());
    }
    showSnapshot(std::move(snapshot));
}

void ScheduleChart::setSchedule(Schedule schedule)
{
    m_schedule = std::move(schedule);
    update();
}

void ScheduleChart::resetView()
{
    showRows(0, m_rows.count());
    showSpan(state().now - defaultPastLength, defaultSpanLength);
}

void ScheduleChart::showRows(double top, double count)
{
    const double totalRows = std::max(m_rows.count(), 1);
    m_visibleRowCount = std::clamp(count, 1.0, totalRows);
    m_topRow = std::clamp(top, 0.0, totalRows - m_visibleRowCount);
    update();
}

void ScheduleChart::zoom(double factor)
{
    ReservationChart::zoom(factor);
    zoomRows(factor, plot().top());
}

void ScheduleChart::zoomRows(double factor, double y)
{
    const double count = std::max(m_visibleRowCount / factor, 1.0);
    showRows(rowAt(y) - count * (y - plot().top()) / plot().height(), count);
}

void ScheduleChart::scrollRows(double pixels)
{
    showRows(rowAt(plot().top() + pixels), m_visibleRowCount);
}

QRectF ScheduleChart::plot() const
{
    auto area = plotWithLanes();
    const auto lanes = static_cast<double>(std::min(m_laneReservations.size(), maxLanes));
    area.setHeight(std::max(area.height() - lanes * laneHeight, 1.0));
    return area;
}

QRectF ScheduleChart::laneOf(const Reservation& reservation) const
{
    const auto index = std::ranges::find(m_laneReservations, reservation.name) - m_laneReservations.begin();
    const auto lane = static_cast<double>(index % maxLanes);
    return {plot().left(), plot().bottom() + lane * laneHeight + 3, plot().width(), laneHeight - 3};
}

QRectF ScheduleChart::plotWithLanes() const
{
    return {static_cast<double>(m_nodeNameWidth), axisHeight, std::max(width() - m_nodeNameWidth - 1.0, 1.0),
            std::max(height() - axisHeight - 1, 1.0)};
}

QPointF ScheduleChart::pointOf(Time time, double row) const
{
    const auto area = plot();
    return {xOf(time), area.top() + (row - m_topRow) / m_visibleRowCount * area.height()};
}

QRectF ScheduleChart::areaOf(TimeSpan times, double top, double bottom) const
{
    const auto clampedY = [&](double row) {
        return pointOf(times.from, std::clamp(row, m_topRow - m_visibleRowCount, m_topRow + 2 * m_visibleRowCount)).y();
    };
    return areaBetween(times, clampedY(top), clampedY(bottom));
}

double ScheduleChart::rowAt(double y) const
{
    return m_topRow + (y - plot().top()) / plot().height() * m_visibleRowCount;
}

int ScheduleChart::nearestRow(double y) const
{
    return std::clamp(static_cast<int>(rowAt(y)), 0, std::max(m_rows.count() - 1, 0));
}

std::vector<ScheduleChart::ReservationBox> ScheduleChart::boxesOf(const Reservation& reservation) const
{
    std::vector<ReservationBox> boxes;
    const auto rows = m_rows.rowsOf(reservation.nodes);
    for (auto times = reservation.occurrenceAfter(span().from); times && times->from < span().until;
         times = reservation.occurrenceAfter(times->until)) {
        if (reservation.nodes.empty())
            boxes.push_back({areaBetween(*times, laneOf(reservation).top(), laneOf(reservation).bottom())});
        rows.forEachRange([&, occurrence = *times](int first, int end) {
            boxes.push_back({areaOf(occurrence, first, end), first, end});
        });
    }
    return boxes;
}

const Schedule::Run* ScheduleChart::runAt(QPointF point) const
{
    const Schedule::Run* topmostRun = nullptr;
    const auto time = timeAt(point.x());
    const double row = rowAt(point.y());
    for (const auto& bar : m_schedule.bars) {
        const auto& run = m_schedule.runs[bar.run];
        if (bar.top <= row && row < bar.bottom && run.span.from <= time && time <= run.span.until)
            topmostRun = &run;
    }
    return plot().contains(point) ? topmostRun : nullptr;
}

const Reservation* ScheduleChart::reservationAt(QPointF point) const
{
    // Where reservations overlap, choose the smallest, because it can't be clicked anywhere else.
    const Reservation* smallestReservation = nullptr;
    double smallestArea = std::numeric_limits<double>::max();
    for (const auto& reservation : state().reservations) {
        for (const auto& box : boxesOf(reservation)) {
            const double size = box.area.width() * box.area.height();
            if (box.area.adjusted(-2, -2, 2, 2).contains(point) && size < smallestArea) {
                smallestReservation = &reservation;
                smallestArea = size;
            }
        }
    }
    return plotWithLanes().contains(point) ? smallestReservation : nullptr;
}

} // namespace toroid
