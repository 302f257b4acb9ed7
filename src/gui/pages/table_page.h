// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/kit/page.h"
#include "gui/kit/table_model.h"
#include "gui/kit/throttle.h"

class QAbstractButton;
class QMenu;

namespace Ui {
class TablePage;
}

namespace toroid {

class ColumnFit;
class ColumnMemory;
class IncrementalSortFilterModel;

/// A page that is a table: it sorts, filters, remembers its columns, follows the selection and offers actions.
class TablePage : public Page {
    Q_OBJECT

public:
    ~TablePage() override;

    /// Shows only what has to do with something else, until the user dismisses that.
    void narrowTo(TableFilter focus);

protected:
    /// `name` is that of its settings.
    TablePage(const QString& name, const QString& title, std::unique_ptr<TableModel> model, Session& session,
              Selection& selection);

    /// Brings the model up to date, through updateRows().
    virtual void readRows() = 0;
    [[nodiscard]] virtual ClusterActions::Actions actionsFor(const std::vector<int>& rows) = 0;
    /// For a model without rows.
    [[nodiscard]] virtual QString emptyHint() const = 0;
    [[nodiscard]] virtual QString describeTotal(int rows) const;
    [[nodiscard]] virtual bool isInScope(int /*row*/) const { return true; }

    /// One of the buttons that choose among the rows. The first is the widest, and the default.
    QAbstractButton* addScope(const QString& name, const QString& title);
    void addTool(QWidget* tool);
    /// Above the table, with which it shares the height.
    void addPicture(QWidget* picture);
    void sortBy(int column, Qt::SortOrder order = Qt::AscendingOrder);
    void updateRows(const std::function<void()>& change);
    [[nodiscard]] TableModel& model() const { return *m_model; }

    void refresh() override { m_throttle.request(); }

private:
    void setUpTable();
    void showColumns();
    void fillColumnMenu(QMenu& menu);
    void fillSortMenu(QMenu& menu);
    void fillActionMenu(QMenu& menu);
    [[nodiscard]] bool accepts(int row) const;
    void refilter();
    void readRowsUnlessSifting();
    void showCount();
    void takeSelection();
    void showSelection();
    [[nodiscard]] std::vector<int> selectedRows() const;

    std::unique_ptr<Ui::TablePage> m_ui;
    Selection& m_selection;
    std::unique_ptr<TableModel> m_model;
    std::unique_ptr<IncrementalSortFilterModel> m_sieve;
    /// Lets the window breathe between the turns that a long table takes.
    QTimer m_nextSifting;
    bool m_wantsNewRows = false;
    ColumnMemory* m_columns = nullptr;
    ColumnFit* m_fit = nullptr;
    bool m_hasReadRows = false;
    TableFilter m_focus;
    QStringList m_filterWords;
    Throttle m_throttle;
    /// While rows come and go the table moves its current row, which is not the user choosing one.
    bool m_updating = false;
};

} // namespace toroid
