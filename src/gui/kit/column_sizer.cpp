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
            m_columns[column].contentWidth = std::max(m_columns[column].contentWidth, widestCellWidth(column));
    }
    distributeWidth();
}

int ColumnSizer::widestCellWidth(int column) const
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
    int lastVisibleColumn = -1;
    for (int column = 0; column < header->count(); ++column) {
        if (header->sectionResizeMode(column) == QHeaderView::Stretch)
            return column;
        lastVisibleColumn = header->isSectionHidden(column) ? lastVisibleColumn : column;
    }
    return lastVisibleColumn;
}

void ColumnSizer::distributeWidth()
{
    const int stretchColumn = stretchingColumn();
    std::vector<int> visibleColumns;
    int spareWidth = m_table.width() - scrollBarWidth;
    int totalGrowthNeeded = 0;
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        if (!m_table.isColumnHidden(column)) {
            visibleColumns.push_back(column);
            spareWidth -= m_columns[column].minimum;
            totalGrowthNeeded += m_columns[column].contentWidth - m_columns[column].minimum;
        }
    }
    const int extraWidth = std::clamp<int>(
        (spareWidth - totalGrowthNeeded) / std::max<int>(std::ssize(visibleColumns), 1), 0, maxExtraWidth);
    for (const int index : visibleColumns) {
        auto& column = m_columns[index];
        // The stretching column fills the remaining space by itself, so it only needs its minimum.
        const int growth =
            index == stretchColumn ? 0 : std::min(column.contentWidth - column.minimum, std::max(spareWidth, 0));
        spareWidth -= growth;
        const bool wasResizedElsewhere =
            column.assignedWidth != 0 && column.assignedWidth != m_table.columnWidth(index);
        if (!wasResizedElsewhere) {
            column.assignedWidth = index == stretchColumn ? column.minimum : column.minimum + growth + extraWidth;
            m_table.setColumnWidth(index, column.assignedWidth);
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
