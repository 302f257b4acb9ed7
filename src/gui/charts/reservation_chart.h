// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/reservation_drag.h"
#include "gui/kit/picture.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

namespace toroid {

/// The base class of charts that show reservations over time. It has the time axis, which pans and zooms, and lets the
/// mouse and the keyboard draw, move and resize a reservation. A subclass decides what the rows are.
/// reservation_chart_input.cpp handles the input.
class ReservationChart : public QWidget {
    Q_OBJECT

public:
    void setEditable(bool editable);
    /// Zooms around the snapshot's time, or around the plot's middle if that time is out of sight.
    virtual void zoom(double factor);
    virtual void resetView() = 0;

    [[nodiscard]] TimeSpan span() const { return m_span; }
    [[nodiscard]] double xOf(Time time) const;

signals:
    void spanChanged();
    /// Emitted when the user has drawn, dragged or opened a reservation. A new reservation has an empty name.
    void reservationDrawn(const toroid::Reservation& reservation);

protected:
    static constexpr double axisHeight = 24;
    static constexpr double zoomStep = 1.25;

    ReservationChart(Selection& selection, QWidget* parent);

    /// Returns the area below the time axis and right of the rows' names.
    [[nodiscard]] virtual QRectF plot() const = 0;
    [[nodiscard]] virtual const Reservation* reservationAt(QPointF point) const = 0;
    /// Returns the drag that would start at the point, or nothing if dragging there pans the chart.
    [[nodiscard]] virtual std::optional<ReservationDrag> dragFrom(QPointF point) const = 0;
    /// Returns the reservation's nodes after dragging to `to`. By default they don't change.
    [[nodiscard]] virtual Bitset draggedNodes(const ReservationDrag& drag, QPointF to) const;
    /// Returns the nodes for a new reservation that is begun with the N key. If there are none, the reservation form
    /// asks for a node count.
    [[nodiscard]] virtual Bitset suggestedNodes() const { return {}; }
    /// Returns the lines of the hover card.
    [[nodiscard]] virtual QStringList describe(QPointF point) const;
    virtual void selectAt(QPointF point) = 0;
    virtual void scrollRows(double pixels) = 0;

    /// If the previous snapshot's time was visible, the chart scrolls along with the clock.
    void showSnapshot(SnapshotPtr snapshot);
    void showSpan(Time from, Seconds length);
    /// Pans to the reservation's next occurrence, unless one is in sight.
    void reveal(const Reservation& reservation);
    /// Zooms the time axis around the time at `x`. A factor above 1 zooms in.
    void zoomTime(double factor, double x);
    void pan(QPointF distance);
    void cancelDraft();

    [[nodiscard]] bool hasSnapshot() const { return m_snapshot != nullptr; }
    [[nodiscard]] const ClusterState& state() const { return m_snapshot->state; }
    [[nodiscard]] Selection& selection() const { return m_selection; }
    [[nodiscard]] const Reservation* selectedReservation() const;
    /// Returns the draft: the reservation as the current drag, or the keys pressed so far, would leave it.
    [[nodiscard]] std::optional<Reservation> draft() const;
    /// Returns the pointer's position, unless a button is held.
    [[nodiscard]] std::optional<QPointF> hoverPoint() const { return m_press ? std::nullopt : m_pointer; }
    [[nodiscard]] Time timeAt(double x) const;
    [[nodiscard]] QRectF areaBetween(TimeSpan times, double top, double bottom) const;
    /// Returns Start or End if the point is on that edge of an occurrence's area, and otherwise Body.
    [[nodiscard]] ReservationDrag::Grip gripAt(QPointF point, const QRectF& area, const Reservation& reservation) const;

    static void paintLabel(QPainter& painter, QPointF corner, const QString& text, const QColor& colour);
    void paintTimeAxis(QPainter& painter) const;
    void paintNow(QPainter& painter) const;
    void paintDraftOrHoverCard(QPainter& painter) const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// The state of the mouse while a button is held.
    struct Press {
        QPointF start;
        QPointF last;
        /// True once the pointer has gone far enough for a drag, rather than a click.
        bool moved = false;
        /// This is empty for a drag that pans the chart.
        std::optional<ReservationDrag> drag;
    };

    /// Returns the step that dragged times snap to: the shortest round duration, such as 15 minutes, that covers
    /// `pixels` on the time axis, but at most a day.
    [[nodiscard]] Seconds snapStep(double pixels) const;
    /// Describes the first occurrence that ends after `time`.
    [[nodiscard]] QStringList describeOccurrence(const Reservation& reservation, Time time) const;
    void startNewDraft();
    /// Moves the draft's start, end or whole span one step later (`direction` is 1) or earlier (-1). If there is no
    /// draft, the selected reservation becomes one.
    void stepDraft(ReservationDrag::Grip grip, int direction);
    void openDraftOrSelection();

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    bool m_editable = false;
    /// The time that the plot shows.
    TimeSpan m_span;
    std::optional<QPointF> m_pointer;
    std::optional<Press> m_press;
    std::optional<Reservation> m_keyboardDraft;
};

} // namespace toroid
