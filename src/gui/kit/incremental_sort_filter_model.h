// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAbstractProxyModel>
#include <QDeadlineTimer>

#include <functional>
#include <optional>

namespace toroid {

/// Filters and sorts a flat table whose rows come, go and change but never move. Unlike QSortFilterProxyModel it reads
/// each row once, and only in update(), which can pause: a hundred thousand rows needn't stall the window.
class IncrementalSortFilterModel : public QAbstractProxyModel {
    Q_OBJECT

public:
    using Filter = std::function<bool(int sourceRow)>;

    IncrementalSortFilterModel(QAbstractItemModel& source, int sortRole, Filter filter);

    /// For when the filter would now say something else.
    void invalidate();
    [[nodiscard]] bool isUpToDate() const { return !m_sifting; }
    /// Goes on until the deadline. The rows change once all are sifted; only those that have gone leave before.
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
    /// It needs update().
    void outdated();

private:
    static constexpr int nowhere = -1;

    struct Entry {
        /// Wide enough for every 64-bit integer.
        long double number = 0;
        QString text;
        int row = 0;
    };

    struct Sifting {
        int nextRow = 0;
        std::vector<Entry> accepted;
    };

    [[nodiscard]] Entry entryOf(int row) const;
    [[nodiscard]] std::vector<int> inOrder(const std::vector<Entry>& entries) const;
    /// Follows rows that have been inserted at `first`, or removed there if the count is negative.
    void renumber(int first, int count);
    void show(const std::vector<int>& rows);
    void dropRowsBut(const std::vector<int>& rows);
    /// `newPlaces` has the new place of each row that is shown.
    void rearrange(const std::vector<int>& newPlaces);
    void findPlaces();

    int m_sortRole;
    Filter m_filter;
    int m_sortColumn = nowhere;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::optional<Sifting> m_sifting{std::in_place};
    /// The source's row for each of ours, and the reverse.
    std::vector<int> m_rows;
    std::vector<int> m_places;
};

} // namespace toroid
