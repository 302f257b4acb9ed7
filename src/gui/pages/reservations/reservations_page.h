// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/reservations/reservations_model.h"
#include "gui/pages/table_page.h"

namespace toroid {

class TimelinePanel;

/// Shows the reservations on a timeline and in a table.
class ReservationsPage : public TablePage {
    Q_OBJECT

public:
    explicit ReservationsPage(const PageContext& context);

protected:
    void readRows() override;
    void rowsUpdated() override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override;

private:
    [[nodiscard]] ReservationsModel& reservations() const { return static_cast<ReservationsModel&>(model()); }

    TimelinePanel* m_panel;
};

PageInfo reservationsPageInfo();

} // namespace toroid
