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
        {"resources", tr("Holds"), 18, Text, config.select.sharesNodes() || !config.licences.empty()},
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
        if (span.until <= state.now)
            return tr("Overrun");
        return span.from > state.now ? tr("In %1").arg(Wording::duration(span.from - state.now))
                                     : tr("%1 left").arg(Wording::duration(span.until - state.now));
    case Start: return Wording::moment(span.from);
    case Duration: return Wording::duration(span.length());
    case Size: return Wording::number(reservation.places().size(*state.config));
    case Watts: return reservation.watts > 0 ? Wording::watts(reservation.watts) : QString();
    case Resources:
        return !reservation.nodes.empty() && reservation.shares.empty() && reservation.licences.empty()
                   ? tr("Whole nodes")
                   : Wording::reserved(reservation, *state.config);
    case Access: return accessOf(reservation);
    case Flags: return toQString(formatReservationFlags(reservation.flags));
    default: return toQString(formatPlaces(reservation.places(), *state.config));
    }
}

QString ReservationsModel::accessOf(const Reservation& reservation)
{
    QStringList lists{Wording::list(reservation.users)};
    const auto add = [&](const QString& pattern, const Words& names) {
        if (!names.empty())
            lists.append(pattern.arg(Wording::list(names)));
    };
    add(tr("group %1"), reservation.groups);
    add(tr("account %1"), reservation.accounts);
    add(tr("QOS %1"), reservation.qos);
    add(tr("partition %1"), reservation.allowedPartitions);
    lists.removeAll(QString());
    return lists.join(QStringLiteral("; "));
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
