// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/table_page.h"
#include "models/reservations_model.h"

namespace toroid {

class ReservationsPage : public TablePage {
    Q_OBJECT

public:
    ReservationsPage(Session& session, Selection& selection, ClusterActions& actions);

protected:
    void readRows() override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override;

private:
    [[nodiscard]] ReservationsModel& reservations() const { return static_cast<ReservationsModel&>(model()); }

    ClusterActions& m_actions;
    QAbstractButton* m_create;
};

} // namespace toroid
