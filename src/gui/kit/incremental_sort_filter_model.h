// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAbstractProxyModel>
#include <QDeadlineTimer>

#include <functional>
#include <optional>

namespace toroid {

/// Filters and sorts a flat table whose rows are added, removed and changed, but never moved. Unlike
/// QSortFilterProxyModel it reads each row once, and only in update(), which can pause. So 100,000 rows don't freeze
/// the window.
class IncrementalSortFilterModel : public QAbstractProxyModel {
    Q_OBJECT

public:
    using Filter = std::function<bool(int sourceRow)>;

    IncrementalSortFilterModel(QAbstractItemModel& source, int sortRole, Filter filter);

    /// Call this when the filter's conditions have changed.
    void invalidate();
    [[nodiscard]] bool isUpToDate() const { return !m_filterPass; }
    /// Filters rows until it is done or the deadline passes. The visible rows change only when it is done, except that
    /// rows removed from the source disappear at once.
    void update(QDeadlineTimer deadline);

    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] QModelIndex mapToSource(const QModelIndex& index) const override;
    [[nodiscard]] QModelIndex mapFromSource(const QModelIndex& index) const override;
    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex sibling(int row, int column, const QModelIndex& /*index*/) const override
    {
        return index(row, column);
    }
    [[nodiscard]] QModelIndex parent(const QModelIndex& /*child*/) const override { return {}; }
    [[nodiscard]] bool hasChildren(const QModelIndex& parent) const override { return rowCount(parent) > 0; }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// Emitted when update() needs to be called.
    void outdated();

private:
    static constexpr int noRow = -1;

    struct SortEntry {
        /// A long double can hold every 64-bit integer exactly.
        long double number = 0;
        QString text;
        int row = 0;
    };

    struct FilterPass {
        int nextRow = 0;
        std::vector<SortEntry> acceptedRows;
    };

    [[nodiscard]] SortEntry makeSortEntry(int row) const;
    [[nodiscard]] std::vector<int> sortedRows(const std::vector<SortEntry>& entries) const;
    /// Adjusts the stored source rows after `count` rows were inserted at `first`, or removed there if `count` is
    /// negative.
    void shiftSourceRows(int first, int count);
    void applyRows(const std::vector<int>& rows);
    void removeRowsExcept(const std::vector<int>& rows);
    /// Reorders the visible rows. `newPositions[i]` is the new position of row i.
    void reorderRows(const std::vector<int>& newPositions);
    void rebuildProxyRows();

    int m_sortRole;
    Filter m_filter;
    int m_sortColumn = noRow;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::optional<FilterPass> m_filterPass{std::in_place};
    /// m_rows maps each proxy row to its source row, and m_proxyRows maps back.
    std::vector<int> m_rows;
    std::vector<int> m_proxyRows;
};

} // namespace toroid
