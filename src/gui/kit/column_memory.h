// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

#include <optional>

class QTableView;

namespace toroid {

class TableModel;

/// Keeps in the settings what the user does to a table's columns: which are shown, how wide, and which one sorts. They
/// go by their keys, as a table's columns differ from cluster to cluster.
class ColumnMemory : public QObject {
    Q_OBJECT

public:
    ColumnMemory(const QString& name, QTableView& table, const TableModel& model);

    [[nodiscard]] bool isShown(int column) const;
    void setShown(int column, bool shown);
    /// Only if the user has set one.
    [[nodiscard]] std::optional<int> widthOf(int column) const;

    void sortBy(int column, Qt::SortOrder order);
    void restoreSorting();
    void forget();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QString keyOf(int column) const;
    void saveWidth(int column, int before, int width);
    void saveSorting();

    /// With its slash.
    QString m_group;
    QTableView& m_table;
    const TableModel& m_model;
    /// The column whose edge the pointer holds, if any. Others change their widths by themselves.
    int m_held = -1;
};

} // namespace toroid
