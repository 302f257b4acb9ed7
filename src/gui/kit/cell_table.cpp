// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/cell_table.h"

#include <numeric>

namespace toroid {

void CellTable::display(std::vector<Heading> newHeadings, std::vector<Row> rows)
{
    auto order = sortedOrderOf(rows);
    const bool isSame = std::ranges::equal(newHeadings, headings(), {}, &Heading::title, &Heading::title)
                        && std::ranges::equal(order, m_order, [&](std::size_t next, std::size_t shown) {
                               return rows[next].key == m_rows[shown].key;
                           });
    update(isSame, [&] {
        m_rows = std::move(rows);
        m_order = std::move(order);
        setHeadings(std::move(newHeadings));
    });
}

std::optional<int> CellTable::rowWithKey(const QString& key) const
{
    const auto rows = rowsWhere([&](int row) { return keyOf(row) == key; });
    return rows.empty() ? std::nullopt : std::optional(rows.front());
}

int CellTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

void CellTable::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    update(/*sameRows=*/false, [this] { m_order = sortedOrderOf(m_rows); });
}

std::vector<std::size_t> CellTable::sortedOrderOf(const std::vector<Row>& rows) const
{
    std::vector<std::size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    if (m_sortColumn < 0 || rows.empty() || m_sortColumn >= std::ssize(rows.front().cells))
        return order;
    std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
        if (m_sortOrder == Qt::DescendingOrder)
            std::swap(left, right);
        const auto& first = rows[left].cells[m_sortColumn];
        const auto& second = rows[right].cells[m_sortColumn];
        return std::tie(first.rank, first.text) < std::tie(second.rank, second.text);
    });
    return order;
}

} // namespace toroid
