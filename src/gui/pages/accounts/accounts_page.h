// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/kit/throttle.h"
#include "gui/pages/accounts/account_tables.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"

namespace Ui {
class AccountsPage;
}

namespace toroid {

/// Shows the tree of accounts and users, or the QOS, above the limits of the selected one.
class AccountsPage : public Page {
    Q_OBJECT

public:
    explicit AccountsPage(const PageContext& context);
    ~AccountsPage() override;

    /// Any link to this page shows all limits, with the fullest first.
    void setTableFilter(const TableFilter& filter) override;

protected:
    void refresh() override { m_throttle.request(); }

private:
    void setUpMenus();
    void showOwners();
    void showLimits();
    void updateButtons();
    /// These return null if no such row is selected.
    [[nodiscard]] const Share* selectedShare() const;
    [[nodiscard]] const Qos* selectedQos() const;
    [[nodiscard]] const LimitUse* selectedLimit() const;
    [[nodiscard]] ClusterActions::Actions ownerActions() const;
    [[nodiscard]] ClusterActions::Actions limitActions() const;
    [[nodiscard]] bool passesFilter(const CellTable::Row& row) const;

    std::unique_ptr<Ui::AccountsPage> m_ui;
    AccountTables m_tables;
    CellTable m_owners;
    CellTable m_limits;
    /// For each row that was given to the two tables, its position in m_tables or among the QOS.
    std::vector<std::size_t> m_listedOwners;
    std::vector<std::size_t> m_listedLimits;
    BackgroundTask m_task;
    Throttle m_throttle;
};

PageInfo accountsPageInfo();

} // namespace toroid
