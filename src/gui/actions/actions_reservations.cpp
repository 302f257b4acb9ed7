// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on reservations.
#include "gui/actions/cluster_actions.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/menu_entries.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

namespace toroid {

ClusterActions::Actions ClusterActions::forReservation(const Reservation& reservation)
{
    const auto name = toQString(reservation.name);
    Actions actions;
    if (m_session.offersAdministration()) {
        actions.push_back(adminAction(tr("Edit…"), [this, reservation] {
            ReservationDialog::openFor(reservation, m_session, m_selection, m_window);
        }));
        actions.push_back(formAction(tr("Remove…"), {tr("Remove Reservation %1").arg(name),
                                                     tr("What it holds becomes free for any job."),
                                                     tr("Remove"),
                                                     {"scontrol", "delete", "ReservationName=" + reservation.name}}));
    }
    actions.push_back(jumpAction(tr("Go to Jobs"), pageId::jobs,
                                 {.title = tr("Jobs in reservation %1").arg(name), .reservation = reservation.name}));
    if (reservation.nodes.empty())
        return actions;
    actions.push_back(
        jumpAction(tr("Go to Nodes"), pageId::nodes, {tr("The nodes of reservation %1").arg(name), reservation.nodes}));
    actions.push_back(jumpAction(tr("Go to Partitions"), pageId::partitions,
                                 {tr("Partitions with nodes of reservation %1").arg(name), reservation.nodes}));
    return actions;
}

void ClusterActions::createReservation(const Places& places)
{
    using namespace std::chrono_literals;
    const auto start = roundedUp(m_session.state().now + 30min, 1h, Time());
    ReservationDialog::openFor(
        {.span = {start, start + 1h}, .nodes = places.nodes, .computeNodes = places.computeNodes}, m_session,
        m_selection, m_window);
}

void ClusterActions::addReservationNavigation(Actions& actions, const Bitset& nodes)
{
    for (const auto& reservation : m_session.state().reservations) {
        if (reservation.nodes.intersects(nodes))
            actions.push_back(reservationJumpAction(reservation.name));
    }
}

ClusterActions::Action ClusterActions::reservationJumpAction(const std::string& name)
{
    return {tr("Go to Reservation %1").arg(menuText(toQString(name))),
            [this, name] { emit reservationRequested(name); }, Action::Kind::Jump};
}

} // namespace toroid
