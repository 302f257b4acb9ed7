// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/picture.h"
#include "gui/pages/schedule/reservation_drag.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

namespace toroid {

/// A Gantt chart of jobs and reservations, by node and time. schedule_chart.cpp has its geometry, schedule_input.cpp
/// handles the mouse and keyboard, and schedule_painting.cpp paints it.
class ScheduleChart : public QWidget {
    Q_OBJECT

public:
    explicit ScheduleChart(Selection& selection, QWidget* parent = nullptr);

    /// If the snapshot's time was visible, the chart scrolls along with the clock.
    void setSnapshot(SnapshotPtr snapshot, const Bitset& nodes);
    void setSchedule(Schedule schedule);
    void setEditable(bool editable) { m_editable = editable; }
    void zoom(double factor);
    void resetView();

    [[nodiscard]] TimeSpan span() const { return m_span; }
    [[nodiscard]] const ScheduleRows& rows() const { return m_rows; }
    [[nodiscard]] const Schedule& schedule() const { return m_schedule; }
    [[nodiscard]] QPointF pointOf(Time time, double row) const;
    [[nodiscard]] static std::vector<PictureLegend::Entry> legend();

signals:
    void spanChanged();
    /// Emitted when the user has drawn, dragged or opened a reservation. A new reservation has an empty name.
    void reservationDrawn(const toroid::Reservation& reservation);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// The rectangle of one occurrence of a reservation. It covers consecutive rows, or a lane if the reservation has
    /// no nodes.
    struct ReservationBox {
        QRectF area;
        TimeSpan span;
        int firstRow = 0;
        int endRow = 0;
    };
    /// The state of the mouse while a button is held.
    struct Press {
        QPointF start;
        QPointF last;
        bool moved = false;
        /// This is empty for a drag that pans the chart.
        std::optional<ReservationDrag> drag;
    };

    [[nodiscard]] QRectF plot() const;
    /// Returns the plot together with the lanes below it. Each reservation without nodes has a lane.
    [[nodiscard]] QRectF plotWithLanes() const;
    [[nodiscard]] QRectF laneOf(const Reservation& reservation) const;
    [[nodiscard]] QRectF areaOf(TimeSpan span, double top, double bottom) const;
    [[nodiscard]] Time timeAt(double x) const;
    [[nodiscard]] double rowAt(double y) const;
    [[nodiscard]] ReservationDrag::Position positionAt(QPointF point) const;
    [[nodiscard]] std::vector<ReservationBox> boxesOf(const Reservation& reservation) const;
    [[nodiscard]] const Schedule::Run* runAt(QPointF point) const;
    [[nodiscard]] const Reservation* reservationAt(QPointF point) const;
    [[nodiscard]] std::optional<ReservationDrag> dragFrom(QPointF point) const;
    /// Returns the reservation as the current drag would leave it.
    [[nodiscard]] std::optional<Reservation> draggedReservation() const;
    void showSpan(Time from, Seconds length);
    void showRows(double top, double count);
    void zoomTime(double factor, double x);
    void zoomRows(double factor, double y);
    void pan(QPointF distance);
    void selectAt(QPointF point);
    /// These two select the next item if `direction` is 1, and the previous one if it is -1. They wrap at the ends.
    void selectNextJob(int direction);
    void selectNextReservation(int direction);
    void editSelectedReservation();

    void paintAxes(QPainter& painter) const;
    void paintLanes(QPainter& painter) const;
    void paintOutages(QPainter& painter) const;
    void paintBar(QPainter& painter, const Schedule::Bar& bar) const;
    void paintReservation(QPainter& painter, const Reservation& reservation, bool isOutlined) const;
    void paintNow(QPainter& painter) const;
    [[nodiscard]] QStringList describe(const Reservation& reservation, Time time) const;
    [[nodiscard]] QStringList describe(QPointF point) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    ScheduleRows m_rows;
    Schedule m_schedule;
    bool m_editable = false;
    TimeSpan m_span;
    double m_topRow = 0;
    double m_visibleRowCount = 1;
    int m_nameWidth = 0;
    /// The names of the reservations that have no nodes.
    Words m_laneReservations;
    std::optional<QPointF> m_pointer;
    std::optional<Press> m_press;
};

} // namespace toroid
