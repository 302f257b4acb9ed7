// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

#include <vector>

class QTableView;

namespace toroid {

class TableModel;

/// Shares a table's width among its columns: first what their headings ask for, then what their cells need, and then
/// some air. A column that something else has resized is left alone.
class ColumnFit : public QObject {
    Q_OBJECT

public:
    /// `leastPadding` is what a column has beside its digits when room is short.
    ColumnFit(QTableView& table, const TableModel& model, int leastPadding);

    /// For new columns. Takes back those that were left alone, too.
    void reset();
    /// For new rows. A column's need only grows, so that a running clock doesn't make the table twitch.
    void update();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Column {
        int least = 0;
        int needed = 0;
        /// What it was last set to from here, if it was.
        int given = 0;
    };

    [[nodiscard]] int widestCellOf(int column) const;
    [[nodiscard]] int stretchingColumn() const;
    void share();

    QTableView& m_table;
    const TableModel& m_model;
    int m_leastPadding;
    std::vector<Column> m_columns;
};

} // namespace toroid
