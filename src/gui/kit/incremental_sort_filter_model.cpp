// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/incremental_sort_filter_model.h"

#include <algorithm>

namespace toroid {

IncrementalSortFilterModel::IncrementalSortFilterModel(QAbstractItemModel& source, int sortRole, Filter filter)
    : m_sortRole(sortRole)
    , m_filter(std::move(filter))
{
    QAbstractProxyModel::setSourceModel(&source);
    connect(&source, &QAbstractItemModel::dataChanged, this, &IncrementalSortFilterModel::invalidate);
    connect(&source, &QAbstractItemModel::headerDataChanged, this, &IncrementalSortFilterModel::headerDataChanged);
    connect(&source, &QAbstractItemModel::rowsInserted, this,
            [this](const QModelIndex& /*parent*/, int first, int last) { shiftSourceRows(first, last + 1 - first); });
    connect(
        &source, &QAbstractItemModel::rowsRemoved, this,
        [this](const QModelIndex& /*parent*/, int first, int last) { shiftSourceRows(first, -(last + 1 - first)); });
    connect(&source, &QAbstractItemModel::modelAboutToBeReset, this, &IncrementalSortFilterModel::beginResetModel);
    connect(&source, &QAbstractItemModel::modelReset, this, [this] {
        m_rows.clear();
        m_proxyRows.clear();
        endResetModel();
        invalidate();
    });
}

void IncrementalSortFilterModel::invalidate()
{
    m_filterPass = FilterPass();
    emit outdated();
}

void IncrementalSortFilterModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    invalidate();
}

void IncrementalSortFilterModel::update(QDeadlineTimer deadline)
{
    constexpr int rowsPerDeadlineCheck = 1000;
    if (!m_filterPass)
        return;
    auto& [row, acceptedRows] = *m_filterPass;
    const int count = sourceModel()->rowCount();
    while (row < count) {
        if (m_filter(row))
            acceptedRows.push_back(makeSortEntry(row));
        if (++row % rowsPerDeadlineCheck == 0 && deadline.hasExpired()) {
            // Drop only the rows that the source has removed, which m_rows marks as noRow.
            removeRowsExcept(std::vector(m_rows));
            return;
        }
    }
    const auto rows = sortedRows(acceptedRows);
    m_filterPass.reset();
    applyRows(rows);
}

IncrementalSortFilterModel::SortEntry IncrementalSortFilterModel::makeSortEntry(int row) const
{
    const auto key = sourceModel()->index(row, m_sortColumn).data(m_sortRole);
    switch (key.typeId()) {
    case QMetaType::QString: return {.text = key.toString(), .row = row};
    case QMetaType::Double: return {.number = key.toDouble(), .row = row};
    default: return {.number = static_cast<long double>(key.toLongLong()), .row = row};
    }
}

/// Rows with equal keys keep the source's order, in both sort directions.
std::vector<int> IncrementalSortFilterModel::sortedRows(const std::vector<SortEntry>& entries) const
{
    const auto isLess = [](const SortEntry& left, const SortEntry& right) {
        return left.number != right.number ? left.number < right.number
                                           : !right.text.isEmpty() && left.text < right.text;
    };
    std::vector<const SortEntry*> order;
    order.reserve(entries.size());
    for (const auto& entry : entries)
        order.push_back(&entry);
    std::ranges::stable_sort(order, [&](const SortEntry* left, const SortEntry* right) {
        return m_sortOrder == Qt::AscendingOrder ? isLess(*left, *right) : isLess(*right, *left);
    });
    std::vector<int> rows(order.size());
    std::ranges::transform(order, rows.begin(), &SortEntry::row);
    return rows;
}

void IncrementalSortFilterModel::shiftSourceRows(int first, int count)
{
    for (int& row : m_rows) {
        if (row >= first)
            row = row + count < first ? noRow : row + count;
    }
    rebuildProxyRows();
    invalidate();
}

/// Rows are inserted and removed only at the end, and moved by a layout change, so that the view's selection follows
/// its rows.
void IncrementalSortFilterModel::applyRows(const std::vector<int>& rows)
{
    removeRowsExcept(rows);
    if (rows.size() > m_rows.size()) {
        beginInsertRows({}, rowCount(), static_cast<int>(rows.size()) - 1);
        std::ranges::copy_if(rows, std::back_inserter(m_rows), [&](int row) { return m_proxyRows[row] == noRow; });
        rebuildProxyRows();
        endInsertRows();
    }
    std::vector<int> newPositions(rows.size());
    for (int position = 0; position < std::ssize(rows); ++position)
        newPositions[m_proxyRows[rows[position]]] = position;
    reorderRows(newPositions);
    if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void IncrementalSortFilterModel::removeRowsExcept(const std::vector<int>& rows)
{
    rebuildProxyRows();
    std::vector<bool> isRowKept(m_rows.size());
    for (const int row : rows) {
        if (row != noRow && m_proxyRows[row] != noRow)
            isRowKept[m_proxyRows[row]] = true;
    }
    const auto keptCount = static_cast<int>(std::count(isRowKept.begin(), isRowKept.end(), true));
    if (keptCount == rowCount())
        return;

    std::vector<int> newPositions;
    newPositions.reserve(isRowKept.size());
    for (int front = 0, back = keptCount; const bool isKept : isRowKept)
        newPositions.push_back(isKept ? front++ : back++);
    reorderRows(newPositions);
    beginRemoveRows({}, keptCount, rowCount() - 1);
    m_rows.resize(keptCount);
    rebuildProxyRows();
    endRemoveRows();
}

void IncrementalSortFilterModel::reorderRows(const std::vector<int>& newPositions)
{
    if (std::ranges::is_sorted(newPositions))
        return;
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const auto oldRows = m_rows;
    for (std::size_t position = 0; position < oldRows.size(); ++position)
        m_rows[newPositions[position]] = oldRows[position];
    rebuildProxyRows();

    const auto oldIndexes = persistentIndexList();
    QModelIndexList newIndexes;
    newIndexes.reserve(oldIndexes.size());
    for (const auto& oldIndex : oldIndexes)
        newIndexes.append(createIndex(newPositions[oldIndex.row()], oldIndex.column()));
    changePersistentIndexList(oldIndexes, newIndexes);
    emit layoutChanged({}, VerticalSortHint);
}

void IncrementalSortFilterModel::rebuildProxyRows()
{
    m_proxyRows.assign(sourceModel()->rowCount(), noRow);
    for (int position = 0; position < std::ssize(m_rows); ++position) {
        if (m_rows[position] != noRow)
            m_proxyRows[m_rows[position]] = position;
    }
}

QModelIndex IncrementalSortFilterModel::mapToSource(const QModelIndex& index) const
{
    return index.isValid() ? sourceModel()->index(m_rows[index.row()], index.column()) : QModelIndex();
}

QModelIndex IncrementalSortFilterModel::mapFromSource(const QModelIndex& index) const
{
    const bool isMapped = index.isValid() && index.row() < std::ssize(m_proxyRows);
    return isMapped ? this->index(m_proxyRows[index.row()], index.column()) : QModelIndex();
}

QModelIndex IncrementalSortFilterModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column) : QModelIndex();
}

int IncrementalSortFilterModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int IncrementalSortFilterModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : sourceModel()->columnCount();
}

QVariant IncrementalSortFilterModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return sourceModel()->headerData(section, orientation, role);
}

} // namespace toroid
