// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reservations/reservations_page.h"

#include "gui/actions/reservation_dialog.h"
#include "gui/kit/page_ids.h"
#include "gui/pages/reservations/reservation_timeline.h"
#include "gui/pages/reservations/timeline_panel.h"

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
    , m_panel(new TimelinePanel(selection()))
{
    addPicture(m_panel);
    const auto* createButton = addCreateButton(tr("New Reservation…"));
    sortBy(ReservationsModel::Start);
    connect(createButton, &QPushButton::clicked, this, [this] { clusterActions().createReservation({}); });
    connect(&m_panel->timeline(), &ReservationTimeline::reservationDrawn, this, [this](const Reservation& reservation) {
        ReservationDialog::openFor(reservation, session(), selection(), this);
    });
}

void ReservationsPage::readRows()
{
    updateRows([this] { reservations().show(session().snapshot()); });
}

void ReservationsPage::rowsUpdated()
{
    if (!reservations().snapshot())
        return;
    std::vector<Reservation> listed;
    for (const int row : listedRows())
        listed.push_back(reservations().reservationAt(row));
    m_panel->setEditable(session().mayAdminister());
    m_panel->timeline().setSnapshot(reservations().snapshot(), std::move(listed));
}

ClusterActions::Actions ReservationsPage::actionsFor(const std::vector<int>& rows)
{
    return rows.size() == 1 ? clusterActions().forReservation(reservations().reservationAt(rows.front()))
                            : ClusterActions::Actions();
}

QString ReservationsPage::emptyHint() const
{
    return session().mayAdminister()
               ? tr("Nothing is reserved.\nChoose New Reservation, or drag over the timeline.")
               : tr("Nothing is reserved.\nAn administrator can make reservations, in the present.");
}

} // namespace toroid
