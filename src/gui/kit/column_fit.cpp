// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/column_fit.h"

#include "gui/kit/table_model.h"

#include <QEvent>
#include <QHeaderView>
#include <QTableView>

#include <algorithm>

namespace toroid {
namespace {

constexpr int cellPadding = 16;
constexpr int roomForScrollBar = 16;
constexpr int widestCell = 240;
constexpr int mostAir = 48;
/// So that a long table costs no more than a short one.
constexpr int rowsSampled = 32;

} // namespace

ColumnFit::ColumnFit(QTableView& table, const TableModel& model, int leastPadding)
    : QObject(&table)
    , m_table(table)
    , m_model(model)
    , m_leastPadding(leastPadding)
{
    table.installEventFilter(this);
}

void ColumnFit::reset()
{
    const auto metrics = m_table.fontMetrics();
    m_columns.clear();
    for (const auto& heading : m_model.headings()) {
        const int least = std::max(heading.digits * metrics.horizontalAdvance(u'0') + m_leastPadding,
                                   metrics.horizontalAdvance(heading.title) + cellPadding);
        m_columns.push_back({least, least});
    }
    update();
}

void ColumnFit::update()
{
    for (int column = 0; column < std::min<int>(std::ssize(m_columns), m_model.columnCount()); ++column) {
        if (!m_table.isColumnHidden(column))
            m_columns[column].needed = std::max(m_columns[column].needed, widestCellOf(column));
    }
    share();
}

int ColumnFit::widestCellOf(int column) const
{
    const int rows = m_model.rowCount();
    int widest = 0;
    for (int row = 0; row < rows; row += 1 + rows / rowsSampled)
        widest = std::max(widest, m_table.fontMetrics().horizontalAdvance(m_model.text(row, column)));
    return std::min(widest + cellPadding, widestCell);
}

int ColumnFit::stretchingColumn() const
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

void ColumnFit::share()
{
    const int stretching = stretchingColumn();
    std::vector<int> shown;
    int spare = m_table.width() - roomForScrollBar;
    int wanted = 0;
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        if (!m_table.isColumnHidden(column)) {
            shown.push_back(column);
            spare -= m_columns[column].least;
            wanted += m_columns[column].needed - m_columns[column].least;
        }
    }
    const int air = std::clamp<int>((spare - wanted) / std::max<int>(std::ssize(shown), 1), 0, mostAir);
    for (const int place : shown) {
        auto& column = m_columns[place];
        // The stretching one takes what is left, and no less than it is set to.
        const int growth = place == stretching ? 0 : std::min(column.needed - column.least, std::max(spare, 0));
        spare -= growth;
        if (column.given == 0 || column.given == m_table.columnWidth(place)) {
            column.given = place == stretching ? column.least : column.least + growth + air;
            m_table.setColumnWidth(place, column.given);
        }
    }
}

bool ColumnFit::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        share();
    return false;
}

} // namespace toroid
