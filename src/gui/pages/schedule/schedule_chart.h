// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/reservation_chart.h"
#include "gui/pages/schedule/schedule.h"

namespace toroid {

/// A Gantt chart of jobs and reservations, by node and time. schedule_chart.cpp has its geometry, schedule_input.cpp
/// handles the mouse and keyboard, and schedule_painting.cpp paints it.
class ScheduleChart : public ReservationChart {
    Q_OBJECT

public:
    explicit ScheduleChart(Selection& selection, QWidget* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot, const Bitset& nodes);
    void setSchedule(Schedule schedule);
    void zoom(double factor) override;
    void resetView() override;

    [[nodiscard]] const ScheduleRows& rows() const { return m_rows; }
    [[nodiscard]] const Schedule& schedule() const { return m_schedule; }
    [[nodiscard]] QPointF pointOf(Time time, double row) const;
    [[nodiscard]] static std::vector<PictureLegend::Entry> legend();

protected:
    [[nodiscard]] QRectF plot() const override;
    [[nodiscard]] const Reservation* reservationAt(QPointF point) const override;
    [[nodiscard]] std::optional<ReservationDrag> dragFrom(QPointF point) const override;
    [[nodiscard]] Bitset draggedNodes(const ReservationDrag& drag, QPointF to) const override;
    /// Returns the nodes of the rows in sight.
    [[nodiscard]] Bitset suggestedNodes() const override;
    [[nodiscard]] QStringList describe(QPointF point) const override;
    void selectAt(QPointF point) override;
    void scrollRows(double pixels) override;

    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The rectangle of one occurrence of a reservation. It covers consecutive rows, or a lane if the reservation has
    /// no nodes.
    struct ReservationBox {
        QRectF area;
        int firstRow = 0;
        int endRow = 0;
    };

    /// Returns the plot together with the lanes below it. A lane is a strip for reservations without nodes, such as
    /// those of watts.
    [[nodiscard]] QRectF plotWithLanes() const;
    [[nodiscard]] QRectF laneOf(const Reservation& reservation) const;
    [[nodiscard]] QRectF areaOf(TimeSpan times, double top, double bottom) const;
    [[nodiscard]] double rowAt(double y) const;
    [[nodiscard]] int nearestRow(double y) const;
    [[nodiscard]] std::vector<ReservationBox> boxesOf(const Reservation& reservation) const;
    [[nodiscard]] const Schedule::Run* runAt(QPointF point) const;
    /// Scrolls and zooms so that `count` rows fill the plot, beginning at row `top`.
    void showRows(double top, double count);
    void zoomRows(double factor, double y);
    /// These two select the next item if `direction` is 1, and the previous one if it is -1. They wrap at the ends.
    void selectNextJob(int direction);
    void selectNextReservation(int direction);

    void paintNodeNames(QPainter& painter) const;
    void paintLanes(QPainter& painter) const;
    void paintOutages(QPainter& painter) const;
    void paintBar(QPainter& painter, const Schedule::Bar& bar) const;
    void paintReservation(QPainter& painter, const Reservation& reservation, bool isOutlined) const;

    ScheduleRows m_rows;
    Schedule m_schedule;
    double m_topRow = 0;
    double m_visibleRowCount = 1;
    int m_nodeNameWidth = 0;
    /// The names of the reservations that have no nodes.
    Words m_laneReservations;
};

} // namespace toroid
