// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QTableView>

namespace toroid {

class ColumnSizer;
class TableModel;

/// A table view in the window's style, which sizes and hides its columns as the model's headings specify.
class PlainTable : public QTableView {
    Q_OBJECT

public:
    explicit PlainTable(QWidget* parent = nullptr);

    /// The column `stretchColumn` fills the remaining width; -1 means the last column.
    void display(TableModel* model, int stretchColumn = -1);
    /// Adds a context menu to the header that shows and hides columns.
    void enableColumnMenu();

private:
    void fitColumns(const TableModel& model, int stretchColumn);

    ColumnSizer* m_sizer = nullptr;
    std::vector<const char*> m_columnKeys;
};

} // namespace toroid
