// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cluster_actions.h"
#include "app/page.h"

#include <QSortFilterProxyModel>
#include <QStandardItemModel>

namespace Ui {
class ReservationsPage;
}

namespace toroid {

class ReservationsPage : public Page {
    Q_OBJECT

public:
    ReservationsPage(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent = nullptr);
    ~ReservationsPage() override;

protected:
    void refresh() override;

private:
    void fillRow(int row, const Reservation& reservation);
    void showSelection();
    [[nodiscard]] const Reservation* selected() const;
    void addNew();
    void editSelected();
    void removeSelected();

    std::unique_ptr<Ui::ReservationsPage> m_ui;
    Selection& m_selection;
    ClusterActions& m_actions;
    QStandardItemModel m_model;
    QSortFilterProxyModel m_sorted;
    bool m_updating = false;
};

} // namespace toroid
