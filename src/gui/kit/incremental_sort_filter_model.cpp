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
            [this](const QModelIndex& /*parent*/, int first, int last) { renumber(first, last + 1 - first); });
    connect(&source, &QAbstractItemModel::rowsRemoved, this,
            [this](const QModelIndex& /*parent*/, int first, int last) { renumber(first, first - last - 1); });
    connect(&source, &QAbstractItemModel::modelAboutToBeReset, this, &IncrementalSortFilterModel::beginResetModel);
    connect(&source, &QAbstractItemModel::modelReset, this, [this] {
        m_rows.clear();
        m_places.clear();
        endResetModel();
        invalidate();
    });
}

void IncrementalSortFilterModel::invalidate()
{
    m_sifting = Sifting();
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
    constexpr int rowsBetweenLooksAtClock = 1000;
    if (!m_sifting)
        return;
    auto& [row, accepted] = *m_sifting;
    const int count = sourceModel()->rowCount();
    while (row < count) {
        if (m_filter(row))
            accepted.push_back(entryOf(row));
        if (++row % rowsBetweenLooksAtClock == 0 && deadline.hasExpired()) {
            dropRowsBut(std::vector(m_rows));
            return;
        }
    }
    const auto rows = inOrder(accepted);
    m_sifting.reset();
    show(rows);
}

IncrementalSortFilterModel::Entry IncrementalSortFilterModel::entryOf(int row) const
{
    const auto key = sourceModel()->index(row, m_sortColumn).data(m_sortRole);
    switch (key.typeId()) {
    case QMetaType::QString: return {.text = key.toString(), .row = row};
    case QMetaType::Double: return {.number = key.toDouble(), .row = row};
    default: return {.number = static_cast<long double>(key.toLongLong()), .row = row};
    }
}

/// Rows with equal keys keep the source's order, whichever way they are sorted.
std::vector<int> IncrementalSortFilterModel::inOrder(const std::vector<Entry>& entries) const
{
    const auto isLess = [](const Entry& left, const Entry& right) {
        return left.number != right.number ? left.number < right.number
                                           : !right.text.isEmpty() && left.text < right.text;
    };
    std::vector<const Entry*> order;
    order.reserve(entries.size());
    for (const auto& entry : entries)
        order.push_back(&entry);
    std::ranges::stable_sort(order, [&](const Entry* left, const Entry* right) {
        return m_sortOrder == Qt::AscendingOrder ? isLess(*left, *right) : isLess(*right, *left);
    });
    std::vector<int> rows(order.size());
    std::ranges::transform(order, rows.begin(), &Entry::row);
    return rows;
}

void IncrementalSortFilterModel::renumber(int first, int count)
{
    for (int& row : m_rows) {
        if (row >= first)
            row = row + count < first ? nowhere : row + count;
    }
    findPlaces();
    invalidate();
}

/// Rows leave and arrive at the end, and are moved from and to there, so that a selection stays with its rows.
void IncrementalSortFilterModel::show(const std::vector<int>& rows)
{
    dropRowsBut(rows);
    if (rows.size() > m_rows.size()) {
        beginInsertRows({}, rowCount(), static_cast<int>(rows.size()) - 1);
        std::ranges::copy_if(rows, std::back_inserter(m_rows), [&](int row) { return m_places[row] == nowhere; });
        findPlaces();
        endInsertRows();
    }
    std::vector<int> newPlaces(rows.size());
    for (int place = 0; place < std::ssize(rows); ++place)
        newPlaces[m_places[rows[place]]] = place;
    rearrange(newPlaces);
    if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void IncrementalSortFilterModel::dropRowsBut(const std::vector<int>& rows)
{
    findPlaces();
    std::vector<bool> stays(m_rows.size());
    for (const int row : rows) {
        if (row != nowhere && m_places[row] != nowhere)
            stays[m_places[row]] = true;
    }
    const auto staying = static_cast<int>(std::count(stays.begin(), stays.end(), true));
    if (staying == rowCount())
        return;

    std::vector<int> newPlaces;
    newPlaces.reserve(stays.size());
    for (int front = 0, back = staying; const bool isKept : stays)
        newPlaces.push_back(isKept ? front++ : back++);
    rearrange(newPlaces);
    beginRemoveRows({}, staying, rowCount() - 1);
    m_rows.resize(staying);
    findPlaces();
    endRemoveRows();
}

void IncrementalSortFilterModel::rearrange(const std::vector<int>& newPlaces)
{
    if (std::ranges::is_sorted(newPlaces))
        return;
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const auto before = m_rows;
    for (std::size_t place = 0; place < before.size(); ++place)
        m_rows[newPlaces[place]] = before[place];
    findPlaces();

    const auto watched = persistentIndexList();
    QModelIndexList moved;
    moved.reserve(watched.size());
    for (const auto& old : watched)
        moved.append(createIndex(newPlaces[old.row()], old.column()));
    changePersistentIndexList(watched, moved);
    emit layoutChanged({}, VerticalSortHint);
}

void IncrementalSortFilterModel::findPlaces()
{
    m_places.assign(sourceModel()->rowCount(), nowhere);
    for (int place = 0; place < std::ssize(m_rows); ++place) {
        if (m_rows[place] != nowhere)
            m_places[m_rows[place]] = place;
    }
}

QModelIndex IncrementalSortFilterModel::mapToSource(const QModelIndex& index) const
{
    return index.isValid() ? sourceModel()->index(m_rows[index.row()], index.column()) : QModelIndex();
}

QModelIndex IncrementalSortFilterModel::mapFromSource(const QModelIndex& index) const
{
    const bool isKnown = index.isValid() && index.row() < std::ssize(m_places);
    return isKnown ? this->index(m_places[index.row()], index.column()) : QModelIndex();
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
