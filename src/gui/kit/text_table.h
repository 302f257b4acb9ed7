// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"
#include "history/file/event_log.h"

#include <QCoreApplication>

namespace toroid {

/// A table of preformatted text, such as the event log or a comparison of runs.
struct TextTable {
    Q_DECLARE_TR_FUNCTIONS(TextTable)

public:
    struct Row {
        QStringList cells;
        /// The moment of the history that the row is about, if any.
        std::optional<Time> time;
        /// The badge colour of the row's second cell.
        QColor badge;
    };

    std::vector<TableModel::Heading> headings;
    std::vector<Row> rows;

    static Result<TextTable> ofStateChanges(Database& history, const EventLogQuery& query);
    static Result<TextTable> ofAuditLog(Database& history, const EventLogQuery& query);
    static Result<TextTable> ofDifferences(Database& history, const EventLogQuery& query);
};

/// Shows a TextTable in a view.
class TextTableModel : public TableModel {
    Q_OBJECT

public:
    using TableModel::TableModel;

    void display(TextTable table);
    [[nodiscard]] const TextTable& table() const { return m_table; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
    }
    [[nodiscard]] QString text(int row, int column) const override { return m_table.rows[row].cells.value(column); }

protected:
    [[nodiscard]] QColor badgeColour(int row, int column) const override
    {
        return column == 1 ? m_table.rows[row].badge : QColor();
    }

private:
    TextTable m_table;
};

} // namespace toroid
