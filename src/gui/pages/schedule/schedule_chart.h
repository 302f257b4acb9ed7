// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/picture.h"
#include "gui/pages/schedule/reservation_drag.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

namespace toroid {

/// Jobs and reservations over nodes and time. schedule_chart.cpp has the view and what the pointer does to it, and
/// schedule_painting.cpp the picture.
class ScheduleChart : public QWidget {
    Q_OBJECT

public:
    explicit ScheduleChart(Selection& selection, QWidget* parent = nullptr);

    /// The view moves along with the clock while it shows the present.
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
    /// A new one has no name.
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
    /// One occurrence of a reservation, on unbroken rows, or in a lane if it has no nodes.
    struct Patch {
        QRectF area;
        TimeSpan span;
        int firstRow = 0;
        int endRow = 0;
    };
    struct Press {
        QPointF start;
        QPointF last;
        bool moved = false;
        /// Absent for a drag that pans.
        std::optional<ReservationDrag> drag;
    };

    [[nodiscard]] QRectF plot() const;
    /// Below the rows, each reservation without nodes has a lane.
    [[nodiscard]] QRectF plotWithLanes() const;
    [[nodiscard]] QRectF laneOf(const Reservation& reservation) const;
    [[nodiscard]] QRectF areaOf(TimeSpan span, double top, double bottom) const;
    [[nodiscard]] Time timeAt(double x) const;
    [[nodiscard]] double rowAt(double y) const;
    [[nodiscard]] ReservationDrag::Spot spotAt(QPointF point) const;
    [[nodiscard]] std::vector<Patch> patchesOf(const Reservation& reservation) const;
    [[nodiscard]] const Schedule::Run* runAt(QPointF point) const;
    [[nodiscard]] const Reservation* reservationAt(QPointF point) const;
    [[nodiscard]] std::optional<ReservationDrag> dragFrom(QPointF point) const;
    [[nodiscard]] std::optional<Reservation> draft() const;
    void showSpan(Time from, Seconds length);
    void showRows(double top, double count);
    void zoomTime(double factor, double x);
    void zoomRows(double factor, double y);
    void pan(QPointF distance);
    void selectAt(QPointF point);
    /// Both go round; `direction` is 1 or -1.
    void selectNextJob(int direction);
    void selectNextReservation(int direction);
    void editSelectedReservation();

    void paintAxes(QPainter& painter) const;
    void paintLanes(QPainter& painter) const;
    void paintOutages(QPainter& painter) const;
    void paintBar(QPainter& painter, const Schedule::Bar& bar) const;
    void paintReservation(QPainter& painter, const Reservation& reservation, bool marked) const;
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
    double m_rowsInSight = 1;
    int m_nameWidth = 0;
    /// The names of the reservations without nodes.
    Words m_laneHolders;
    std::optional<QPointF> m_pointer;
    std::optional<Press> m_press;
};

} // namespace toroid
