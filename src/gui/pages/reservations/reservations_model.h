// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"

namespace toroid {

/// A table with one row for each reservation, in order of name.
class ReservationsModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, State, Start, Duration, Size, Watts, Resources, Access, Flags, Nodes };

    explicit ReservationsModel(QObject* parent = nullptr);

    void show(SnapshotPtr snapshot);
    /// Returns the snapshot that the rows are from, or null before the first.
    [[nodiscard]] const SnapshotPtr& snapshot() const { return m_snapshot; }
    [[nodiscard]] const Reservation& reservationAt(int row) const { return m_snapshot->state.reservations[row]; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    [[nodiscard]] bool matchesFilter(int row, const TableFilter& filter) const override;
    void select(int row, Selection& selection) const override { selection.selectReservation(reservationAt(row).name); }
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    void updateHeadings(const ClusterConfig& config, bool hasPower);
    [[nodiscard]] static QString accessOf(const Reservation& reservation);

    SnapshotPtr m_snapshot;
};

} // namespace toroid
