// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"

#include <QColor>

namespace toroid {

/// A table whose cells are worked out beforehand, usually off the GUI thread. It sorts itself, and a view keeps its
/// selection and scroll position for as long as the same rows come back.
class CellTable : public TableModel {
    Q_OBJECT

public:
    struct Cell {
        QString text;
        /// A cell without a rank is sorted by its text.
        std::optional<double> rank;
        std::optional<double> bar;
        /// The colour of the bar or, without one, of a badge.
        QColor colour;
    };

    struct Row {
        /// Tells the row from all others, in this and later contents.
        QString key;
        std::vector<Cell> cells;
    };

    using TableModel::TableModel;

    void display(std::vector<Heading> newHeadings, std::vector<Row> rows);
    /// Returns the position that a row had in the list given to display().
    [[nodiscard]] std::size_t sourceOf(int row) const { return m_order[row]; }
    [[nodiscard]] std::optional<int> rowWithKey(const QString& key) const;
    [[nodiscard]] QString keyOf(int row) const { return m_rows[m_order[row]].key; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override { return cellAt(row, column).text; }
    /// A column of -1 restores the given order.
    void sort(int column, Qt::SortOrder order) override;

protected:
    [[nodiscard]] QColor badgeColour(int row, int column) const override { return cellAt(row, column).colour; }
    [[nodiscard]] std::optional<double> barFraction(int row, int column) const override
    {
        return cellAt(row, column).bar;
    }

private:
    [[nodiscard]] const Cell& cellAt(int row, int column) const { return m_rows[m_order[row]].cells.at(column); }
    [[nodiscard]] std::vector<std::size_t> sortedOrderOf(const std::vector<Row>& rows) const;

    std::vector<Row> m_rows;
    std::vector<std::size_t> m_order;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace toroid
