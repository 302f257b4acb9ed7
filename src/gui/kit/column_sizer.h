// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

#include <vector>

class QTableView;

namespace toroid {

class TableModel;

/// Divides a table's width among its columns. Each gets its heading's width first, then what its cells need, then a
/// share of the rest. A column that other code or the user has resized keeps its width.
class ColumnSizer : public QObject {
    Q_OBJECT

public:
    /// A column's minimum width is room for Heading::digits digits, plus `minPadding` pixels.
    ColumnSizer(QTableView& table, const TableModel& model, int minPadding);

    /// Call this when the columns change. It also discards the widths that other code or the user has set.
    void reset();
    /// Call this when the rows change. Columns only grow, so that the table doesn't jitter while the clock runs.
    void update();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Column {
        int minimum = 0;
        /// The width that the widest cell so far needs.
        int contentWidth = 0;
        /// The width that this class last set, or 0 if it has set none.
        int assignedWidth = 0;
    };

    [[nodiscard]] int widestCellWidth(int column) const;
    [[nodiscard]] int stretchingColumn() const;
    void distributeWidth();

    QTableView& m_table;
    const TableModel& m_model;
    int m_minPadding;
    std::vector<Column> m_columns;
};

} // namespace toroid
