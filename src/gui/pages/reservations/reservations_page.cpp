// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reservations/reservations_page.h"

#include "gui/kit/page_ids.h"

#include <QPushButton>

namespace toroid {

PageInfo reservationsPageInfo()
{
    return {
        .id = pageId::reservations,
        .title = ReservationsPage::tr("Reservations"),
        .icon = "reservations",
        .create = createPage<ReservationsPage>,
    };
}

ReservationsPage::ReservationsPage(const PageContext& context)
    : TablePage(QStringLiteral("ReservationsPage"), tr("Reservations"), std::make_unique<ReservationsModel>(), context)
{
    const auto* createButton = addCreateButton(tr("New Reservation…"));
    sortBy(ReservationsModel::Start);
    connect(createButton, &QPushButton::clicked, this, [this] { clusterActions().createReservation({}); });
}

void ReservationsPage::readRows()
{
    updateRows([this] { reservations().show(session().snapshot()); });
}

ClusterActions::Actions ReservationsPage::actionsFor(const std::vector<int>& rows)
{
    return rows.size() == 1 ? clusterActions().forReservation(reservations().reservationAt(rows.front()))
                            : ClusterActions::Actions();
}

QString ReservationsPage::emptyHint() const
{
    return session().mayAdminister()
               ? tr("Nothing is reserved.\nChoose New Reservation, or draw one on the Schedule page.")
               : tr("Nothing is reserved.\nAn administrator can make reservations, in the present.");
}

} // namespace toroid
