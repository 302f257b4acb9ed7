// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QTableView>

namespace toroid {

class ColumnFit;
class TableModel;

/// A table in the window's style, with the columns that its model's headings ask for.
class PlainTable : public QTableView {
    Q_OBJECT

public:
    explicit PlainTable(QWidget* parent = nullptr);

    /// The `wide` column takes what is left; -1 is the last.
    void display(TableModel* model, int wide = -1);
    /// Lets a right click on the header choose the columns.
    void offerColumns();

private:
    void fitColumns(const TableModel& model, int wide);

    ColumnFit* m_fit = nullptr;
    std::vector<const char*> m_keys;
};

} // namespace toroid
