// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cluster_actions.h"
#include "app/page.h"
#include "app/throttle.h"
#include "models/jobs_model.h"

#include <QSortFilterProxyModel>

namespace Ui {
class JobsPage;
}

namespace toroid {

class JobsPage : public Page {
    Q_OBJECT

public:
    JobsPage(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent = nullptr);
    ~JobsPage() override;

protected:
    void refresh() override { m_throttle.request(); }

private:
    void setUpTable();
    void changeScope();
    void readRows();
    void updateRows(const std::function<void()>& change);
    void showCount();
    void showSelection();
    void showMenu(QPoint at);

    std::unique_ptr<Ui::JobsPage> m_ui;
    Selection& m_selection;
    ClusterActions& m_actions;
    JobsModel m_model;
    QSortFilterProxyModel m_sorted;
    Throttle m_throttle;
    /// While rows come and go the table moves its current row, which is not the user choosing one.
    bool m_updating = false;
};

} // namespace toroid
