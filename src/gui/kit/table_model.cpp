// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/table_model.h"

namespace toroid {

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

int TableModel::alignmentOf(int column) const
{
    return (Qt::AlignVCenter | (m_headings[column].kind == Heading::Number ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return text(index.row(), index.column());
    case Qt::TextAlignmentRole: return alignmentOf(index.column());
    case SortRole: return sortKey(index.row(), index.column());
    case BadgeColourRole: return badgeColour(index.row(), index.column());
    case BarRole: {
        const auto fraction = barFraction(index.row(), index.column());
        return fraction ? QVariant(*fraction) : QVariant();
    }
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    return role == Qt::DisplayRole ? m_headings[section].title : QVariant();
}

void TableModel::setHeadings(std::vector<Heading> headings)
{
    const auto appearance = [](const Heading& heading) { return std::pair(heading.title, heading.shown); };
    if (std::ranges::equal(headings, m_headings, {}, appearance, appearance))
        return;
    m_headings = std::move(headings);
    emit headerDataChanged(Qt::Horizontal, 0, TableModel::columnCount() - 1);
}

void TableModel::update(bool sameRows, const std::function<void()>& change)
{
    if (!sameRows)
        beginResetModel();
    change();
    if (!sameRows)
        endResetModel();
    else if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::vector<int> TableModel::rowsWhere(const std::function<bool(int row)>& predicate) const
{
    std::vector<int> rows;
    for (int row = 0; row < rowCount(); ++row) {
        if (predicate(row))
            rows.push_back(row);
    }
    return rows;
}

} // namespace toroid
