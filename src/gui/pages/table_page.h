// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/kit/table_model.h"
#include "gui/kit/throttle.h"
#include "gui/pages/page.h"

class QAbstractButton;
class QPushButton;

namespace Ui {
class TablePage;
}

namespace toroid {

class ColumnSizer;
class ColumnSettings;
class IncrementalSortFilterModel;

/// The base class of pages that show one table. It sorts, filters, saves its columns, follows the selection and offers
/// actions.
class TablePage : public Page {
    Q_OBJECT

public:
    ~TablePage() override;

    void setTableFilter(const TableFilter& filter) override;

protected:
    /// `name` is the object name, and the settings group that the columns are saved in.
    TablePage(const QString& name, const QString& title, std::unique_ptr<TableModel> model, const PageContext& context);

    /// Updates the model. The change must be made inside updateRows().
    virtual void readRows() = 0;
    /// Called after the rows have been read, filtered or sorted.
    virtual void rowsUpdated() {}
    [[nodiscard]] virtual ClusterActions::Actions actionsFor(const std::vector<int>& rows) = 0;
    /// Returns the text to show when the model has no rows.
    [[nodiscard]] virtual QString emptyHint() const = 0;
    /// Returns the text for the number of rows before filtering.
    [[nodiscard]] virtual QString describeTotal(int rows) const;
    /// True if the checked scope button lists this row. See addScope().
    [[nodiscard]] virtual bool isInScope(int /*row*/) const { return true; }

    /// Adds one of the exclusive buttons that choose which rows to list, such as All, Idle and In use. The first is the
    /// default, and should list the most rows.
    QAbstractButton* addScope(const QString& name, const QString& title);
    /// Adds a button to the tools above the table. `name` is its object name.
    QPushButton* addButton(const QString& name, const QString& title);
    /// Adds the page's button for creating an item. It is enabled only while the user may administer the cluster.
    QPushButton* addCreateButton(const QString& title);
    /// Adds a view above the table. A splitter shares the page's height between the two.
    void addPicture(QWidget* picture);
    void sortBy(int column, Qt::SortOrder order = Qt::AscendingOrder);
    /// Runs `change` on the model, then sorts and filters the rows again and restores the selection.
    void updateRows(const std::function<void()>& change);
    [[nodiscard]] TableModel& model() const { return *m_model; }
    [[nodiscard]] const TableFilter& tableFilter() const { return m_tableFilter; }
    /// Called when a row is double-clicked.
    virtual void activate(int /*row*/) {}
    /// Returns the model's rows that pass the filter, in the table's order.
    [[nodiscard]] std::vector<int> listedRows() const;

    void refresh() override { m_throttle.request(); }

private:
    void setUpTable();
    void showColumns();
    void fillColumnMenu(QMenu& menu);
    void fillSortMenu(QMenu& menu);
    void fillActionMenu(QMenu& menu);
    [[nodiscard]] bool acceptsRow(int row) const;
    void refilter();
    void readRowsUnlessFiltering();
    void showCount();
    void updateWindowSelection();
    void showSelection();
    [[nodiscard]] std::vector<int> selectedRows() const;

    std::unique_ptr<Ui::TablePage> m_ui;
    std::unique_ptr<TableModel> m_model;
    std::unique_ptr<IncrementalSortFilterModel> m_proxy;
    /// Continues filtering a long table after the window has handled its pending events.
    QTimer m_filterTimer;
    /// True if a refresh was put off until the filtering finishes.
    bool m_isRefreshPending = false;
    ColumnSettings* m_columnSettings = nullptr;
    ColumnSizer* m_sizer = nullptr;
    QPushButton* m_createButton = nullptr;
    bool m_hasReadRows = false;
    TableFilter m_tableFilter;
    QStringList m_filterWords;
    Throttle m_throttle;
    /// True while the rows or the selection are being updated. The table then moves its current row by itself, which
    /// must not change the window's selection.
    bool m_isUpdating = false;
};

} // namespace toroid
