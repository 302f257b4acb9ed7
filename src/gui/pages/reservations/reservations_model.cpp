// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reservations/reservations_model.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <algorithm>

namespace toroid {

ReservationsModel::ReservationsModel(QObject* parent)
    : TableModel(parent)
{
    updateHeadings({}, /*hasPower=*/false);
}

void ReservationsModel::updateHeadings(const ClusterConfig& config, bool hasPower)
{
    using enum Heading::Kind;
    setHeadings({
        {"name", tr("Reservation"), 13},
        {"state", tr("State"), 13},
        {"start", tr("Start"), 11},
        {"duration", tr("Duration"), 8, Number},
        {"size", Wording::sizeUnit(config), 6, Number},
        {"watts", tr("Power"), 7, Number, hasPower},
        {"admits", tr("For"), 16},
        {"flags", tr("Flags"), 13},
        {"nodes", tr("Node list"), 12, Text, false},
    });
}

void ReservationsModel::show(SnapshotPtr snapshot)
{
    const bool sameRows = m_snapshot
                          && std::ranges::equal(m_snapshot->state.reservations, snapshot->state.reservations, {},
                                                &Reservation::name, &Reservation::name);
    update(sameRows, [&] { m_snapshot = std::move(snapshot); });
    updateHeadings(*m_snapshot->state.config, m_snapshot->state.power != nullptr);
}

int ReservationsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_snapshot ? 0 : static_cast<int>(m_snapshot->state.reservations.size());
}

QString ReservationsModel::text(int row, int column) const
{
    const auto& state = m_snapshot->state;
    const auto& reservation = reservationAt(row);
    const auto& span = reservation.span;
    switch (column) {
    case Name: return toQString(reservation.name);
    case State:
        return span.from > state.now ? tr("In %1").arg(Wording::duration(span.from - state.now))
                                     : tr("%1 left").arg(Wording::duration(span.until - state.now));
    case Start: return Wording::moment(span.from);
    case Duration: return Wording::duration(span.length());
    case Size: return Wording::number(reservation.places().size(*state.config));
    case Watts: return reservation.watts > 0 ? Wording::watts(reservation.watts) : QString();
    case Access: {
        QStringList usersAndAccounts{Wording::list(reservation.users)};
        if (!reservation.accounts.empty())
            usersAndAccounts.append(tr("account %1").arg(Wording::list(reservation.accounts)));
        usersAndAccounts.removeAll(QString());
        return usersAndAccounts.join(QStringLiteral("; "));
    }
    case Flags: return toQString(formatReservationFlags(reservation.flags));
    default: return toQString(formatPlaces(reservation.places(), *state.config));
    }
}

QVariant ReservationsModel::sortKey(int row, int column) const
{
    const auto& reservation = reservationAt(row);
    switch (column) {
    case State:
    case Start: return static_cast<qlonglong>(unixSeconds(reservation.span.from));
    case Duration: return static_cast<qlonglong>(reservation.span.length().count());
    case Size: return reservation.places().size(*m_snapshot->state.config);
    case Watts: return static_cast<qlonglong>(reservation.watts);
    default: return text(row, column);
    }
}

QColor ReservationsModel::badgeColour(int row, int column) const
{
    if (column != State)
        return {};
    return reservationAt(row).isActive(m_snapshot->state.now) ? Theme::instance().success()
                                                              : Theme::instance().mutedText();
}

bool ReservationsModel::matchesFilter(int row, const TableFilter& filter) const
{
    return !filter.nodes || filter.nodes->intersects(reservationAt(row).nodes);
}

std::vector<int> ReservationsModel::rowsOf(const Selection& selection) const
{
    return rowsWhere([&](int row) { return reservationAt(row).name == selection.reservation(); });
}

} // namespace toroid
