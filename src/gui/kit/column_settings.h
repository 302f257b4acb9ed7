// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

#include <optional>

class QTableView;

namespace toroid {

class TableModel;

/// Saves which of a table's columns are shown, their widths and the sort order. Settings use each column's key, because
/// the columns differ between clusters.
class ColumnSettings : public QObject {
    Q_OBJECT

public:
    ColumnSettings(const QString& name, QTableView& table, const TableModel& model);

    [[nodiscard]] bool isShown(int column) const;
    void setShown(int column, bool shown);
    /// Returns the width that the user has set, if any.
    [[nodiscard]] std::optional<int> widthOf(int column) const;

    void sortBy(int column, Qt::SortOrder order);
    void restoreSorting();
    void clear();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QString columnKey(int column) const;
    void saveWidth(int column, int before, int width);
    void saveSorting();

    /// The settings group, with a trailing slash.
    QString m_settingsGroup;
    QTableView& m_table;
    const TableModel& m_model;
    /// The column whose edge the user is dragging, or -1. Other changes of width are automatic, and aren't saved.
    int m_draggedColumn = -1;
};

} // namespace toroid
