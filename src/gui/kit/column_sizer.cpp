// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/column_sizer.h"

#include "gui/kit/table_model.h"

#include <QEvent>
#include <QHeaderView>
#include <QTableView>

#include <algorithm>

namespace toroid {
namespace {

constexpr int cellPadding = 16;
constexpr int scrollBarWidth = 16;
constexpr int maxCellWidth = 240;
constexpr int maxExtraWidth = 48;
/// Only this many rows are measured, so that a long table costs no more than a short one.
constexpr int rowsSampled = 32;

} // namespace

ColumnSizer::ColumnSizer(QTableView& table, const TableModel& model, int minPadding)
    : QObject(&table)
    , m_table(table)
    , m_model(model)
    , m_minPadding(minPadding)
{
    table.installEventFilter(this);
}

void ColumnSizer::reset()
{
    const auto metrics = m_table.fontMetrics();
    m_columns.clear();
    for (const auto& heading : m_model.headings()) {
        const int minimum = std::max(heading.digits * metrics.horizontalAdvance(u'0') + m_minPadding,
                                     metrics.horizontalAdvance(heading.title) + cellPadding);
        m_columns.push_back({minimum, minimum});
    }
    update();
}

void ColumnSizer::update()
{
    for (int column = 0; column < std::min<int>(std::ssize(m_columns), m_model.columnCount()); ++column) {
        if (!m_table.isColumnHidden(column))
            m_columns[column].needed = std::max(m_columns[column].needed, widestCellOf(column));
    }
    distributeWidth();
}

int ColumnSizer::widestCellOf(int column) const
{
    const int rows = m_model.rowCount();
    int widest = 0;
    for (int row = 0; row < rows; row += 1 + rows / rowsSampled)
        widest = std::max(widest, m_table.fontMetrics().horizontalAdvance(m_model.text(row, column)));
    return std::min(widest + cellPadding, maxCellWidth);
}

int ColumnSizer::stretchingColumn() const
{
    const auto* header = m_table.horizontalHeader();
    int last = -1;
    for (int column = 0; column < header->count(); ++column) {
        if (header->sectionResizeMode(column) == QHeaderView::Stretch)
            return column;
        last = header->isSectionHidden(column) ? last : column;
    }
    return last;
}

void ColumnSizer::distributeWidth()
{
    const int stretching = stretchingColumn();
    std::vector<int> shown;
    int spare = m_table.width() - scrollBarWidth;
    int wanted = 0;
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        if (!m_table.isColumnHidden(column)) {
            shown.push_back(column);
            spare -= m_columns[column].minimum;
            wanted += m_columns[column].needed - m_columns[column].minimum;
        }
    }
    const int extraWidth = std::clamp<int>((spare - wanted) / std::max<int>(std::ssize(shown), 1), 0, maxExtraWidth);
    for (const int index : shown) {
        auto& column = m_columns[index];
        // The stretching column fills the remaining space by itself, so it only needs its minimum.
        const int growth = index == stretching ? 0 : std::min(column.needed - column.minimum, std::max(spare, 0));
        spare -= growth;
        if (column.assigned == 0 || column.assigned == m_table.columnWidth(index)) {
            column.assigned = index == stretching ? column.minimum : column.minimum + growth + extraWidth;
            m_table.setColumnWidth(index, column.assigned);
        }
    }
}

bool ColumnSizer::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        distributeWidth();
    return false;
}

} // namespace toroid
