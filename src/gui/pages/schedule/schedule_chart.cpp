// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/schedule/schedule_chart.h"

#include "gui/session/wording.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr Seconds defaultPastLength = 10h;
constexpr Seconds defaultSpanLength = 36h;
constexpr Seconds minSpanLength = 5min;
constexpr Seconds maxSpanLength = std::chrono::days(366);
constexpr double axisHeight = 24;
constexpr double laneHeight = 20;
/// A reservation without nodes is drawn in a lane below the plot. If there are more than this, they share lanes.
constexpr std::size_t maxLanes = 4;

Seconds scaleDuration(Seconds duration, double factor)
{
    return Seconds(std::llround(static_cast<double>(duration.count()) * factor));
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
    const auto oldSnapshot = std::exchange(m_snapshot, std::move(snapshot));
    const auto& state = m_snapshot->state;
    m_laneReservations.clear();
    for (const auto& reservation : state.reservations) {
        if (reservation.nodes.empty())
            m_laneReservations.push_back(reservation.name);
    }
    if (!oldSnapshot || oldSnapshot->state.config != state.config || nodes != m_rows.nodes()) {
        m_rows = ScheduleRows(nodes);
        m_schedule = {};
        m_press.reset();
        std::string longestName;
        for (const int node : nodes)
            longestName = std::max(longestName, state.config->nodes[node].name,
                                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
        m_nameWidth = std::min(QFontMetrics(smallFont()).horizontalAdvance(toQString(longestName)), 140) + 14;
        showRows(0, m_rows.count());
    }
    if (!oldSnapshot || oldSnapshot->state.origin != state.origin)
        resetView();
    else if (const auto oldTime = oldSnapshot->state.now; !m_press && m_span.from <= oldTime && oldTime <= m_span.until)
        m_span = {m_span.from + (state.now - oldTime), m_span.until + (state.now - oldTime)};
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
    showSpan(m_snapshot->state.now - defaultPastLength, defaultSpanLength);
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
    const double totalRows = std::max(m_rows.count(), 1);
    m_visibleRowCount = std::clamp(count, 1.0, totalRows);
    m_topRow = std::clamp(top, 0.0, totalRows - m_visibleRowCount);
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
    const auto length = std::clamp(scaleDuration(m_span.length(), 1 / factor), minSpanLength, maxSpanLength);
    showSpan(timeAt(x) - scaleDuration(length, (x - plot().left()) / plot().width()), length);
}

void ScheduleChart::zoomRows(double factor, double y)
{
    const double count = std::max(m_visibleRowCount / factor, 1.0);
    showRows(rowAt(y) - count * (y - plot().top()) / plot().height(), count);
}

void ScheduleChart::pan(QPointF distance)
{
    showRows(rowAt(plot().top() - distance.y()), m_visibleRowCount);
    showSpan(timeAt(plot().left() - distance.x()), m_span.length());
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
    return {static_cast<double>(m_nameWidth), axisHeight, std::max(width() - m_nameWidth - 1.0, 1.0),
            std::max(height() - axisHeight - 1, 1.0)};
}

QPointF ScheduleChart::pointOf(Time time, double row) const
{
    const auto area = plot();
    const double widthFraction =
        static_cast<double>((time - m_span.from).count()) / static_cast<double>(m_span.length().count());
    return {area.left() + widthFraction * area.width(),
            area.top() + (row - m_topRow) / m_visibleRowCount * area.height()};
}

QRectF ScheduleChart::areaOf(TimeSpan span, double top, double bottom) const
{
    // Clamp to just outside the plot, so that a job without a time limit doesn't overflow QPainter's coordinates.
    const auto margin = m_span.length() / 10;
    const auto clampTime = [&](Time time) { return std::clamp(time, m_span.from - margin, m_span.until + margin); };
    const auto clampRow = [&](double row) {
        return std::clamp(row, m_topRow - m_visibleRowCount, m_topRow + 2 * m_visibleRowCount);
    };
    return {pointOf(clampTime(span.from), clampRow(top)), pointOf(clampTime(span.until), clampRow(bottom))};
}

Time ScheduleChart::timeAt(double x) const
{
    return m_span.from + scaleDuration(m_span.length(), (x - plot().left()) / plot().width());
}

double ScheduleChart::rowAt(double y) const
{
    return m_topRow + (y - plot().top()) / plot().height() * m_visibleRowCount;
}

ReservationDrag::Position ScheduleChart::positionAt(QPointF point) const
{
    return {timeAt(point.x()), std::clamp(static_cast<int>(rowAt(point.y())), 0, std::max(m_rows.count() - 1, 0))};
}

std::vector<ScheduleChart::ReservationBox> ScheduleChart::boxesOf(const Reservation& reservation) const
{
    std::vector<ReservationBox> boxes;
    const auto rows = m_rows.rowsOf(reservation.nodes);
    for (auto span = reservation.occurrenceAfter(m_span.from); span && span->from < m_span.until;
         span = reservation.occurrenceAfter(span->until)) {
        if (reservation.nodes.empty()) {
            const auto spanArea = areaOf(*span, 0, 1);
            const auto lane = laneOf(reservation);
            boxes.push_back({{spanArea.left(), lane.top(), spanArea.width(), lane.height()}, *span});
        }
        rows.forEachRun(
            [&, span = *span](int first, int end) { boxes.push_back({areaOf(span, first, end), span, first, end}); });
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
    for (const auto& reservation : m_snapshot->state.reservations) {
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
