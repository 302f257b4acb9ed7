// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/reservation_chart.h"
#include "gui/pages/reservations/reserved_share.h"

class QScrollBar;

namespace toroid {

/// A timeline with one row for each reservation, below a row for the share of the machine that they hold together.
/// reservation_timeline_painting.cpp paints it.
class ReservationTimeline : public ReservationChart {
    Q_OBJECT

public:
    explicit ReservationTimeline(Selection& selection, QWidget* parent = nullptr);

    /// `rows` are the reservations to show, from the top.
    void setSnapshot(SnapshotPtr snapshot, std::vector<Reservation> rows);
    void resetView() override;
    /// Zooms to show `length` of time. It begins just before the snapshot's time if that is in sight, and otherwise
    /// keeps the same middle.
    void showLength(Seconds length);

    [[nodiscard]] const std::vector<Reservation>& rows() const { return m_rows; }
    /// Returns the part of the plot that belongs to a row. It may be scrolled out of sight.
    [[nodiscard]] QRectF rowArea(int row) const;
    /// Returns the part of the plot that shows the reserved share of the machine.
    [[nodiscard]] QRectF totalArea() const;
    [[nodiscard]] static std::vector<PictureLegend::Entry> legend();

protected:
    [[nodiscard]] QRectF plot() const override;
    [[nodiscard]] const Reservation* reservationAt(QPointF point) const override;
    [[nodiscard]] std::optional<ReservationDrag> dragFrom(QPointF point) const override;
    [[nodiscard]] QStringList describe(QPointF point) const override;
    void selectAt(QPointF point) override;
    void scrollRows(double pixels) override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The part of the plot below totalArea(), in which the rows scroll.
    [[nodiscard]] QRectF rowsViewport() const;
    [[nodiscard]] std::optional<int> rowAt(QPointF point) const;
    [[nodiscard]] std::optional<int> selectedRow() const;
    /// Returns the bar of an occurrence, which is never too narrow to be seen and grabbed.
    [[nodiscard]] QRectF barOf(TimeSpan times, int row) const;
    [[nodiscard]] std::optional<QRectF> barAt(QPointF point) const;
    void layOutRows();
    /// Moves the selection down by this many rows, or up if it is negative.
    void selectRowAtDistance(int distance);
    void revealSelection();
    void updateShares();

    [[nodiscard]] QString percentOfMachine(int computeNodes) const;
    void paintWeekends(QPainter& painter) const;
    void paintTotal(QPainter& painter) const;
    void paintRowHeading(QPainter& painter, int row) const;
    void paintBars(QPainter& painter, const Reservation& reservation, int row) const;
    /// Writes the length and start beside the row's first bar. If no bar is in sight, it writes when the next
    /// occurrence starts or when the reservation ended.
    void paintRowNote(QPainter& painter, const Reservation& reservation, int row) const;
    void paintDraft(QPainter& painter, const Reservation& reservation) const;

    std::vector<Reservation> m_rows;
    QScrollBar* m_scrollBar;
    int m_rowHeight = 1;
    int m_headingWidth = 0;
    std::vector<ReservedShare> m_shares;
    /// The span that `m_shares` covers, or nothing if the rows have changed since.
    std::optional<TimeSpan> m_sharesSpan;
};

} // namespace toroid
