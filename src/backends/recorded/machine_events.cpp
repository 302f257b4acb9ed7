// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/machine_events.h"

#include "slurmtext/host_list.h"

namespace toroid {
namespace {

/// slurmdbd doesn't say when a reservation was made. The scheduler must know of it early enough to keep its nodes free.
constexpr std::chrono::days reservationNotice{14};

/// `keyOf` identifies an entry. The result is sorted by it.
template <class Entry>
Time mergeEntries(std::vector<Entry>& entries, const std::vector<Entry>& newer, const auto& keyOf)
{
    std::map<std::pair<std::string, Time>, Entry> byKey;
    for (const auto& entry : entries)
        byKey.emplace(keyOf(entry), entry);
    auto changedFrom = endOfTime;
    for (const auto& entry : newer) {
        const auto [stored, isNew] = byKey.emplace(keyOf(entry), entry);
        // An older dump shows an entry as still going on.
        if (isNew || (stored->second.span.until != entry.span.until && entry.span.until != endOfTime)) {
            stored->second = entry;
            changedFrom = std::min(changedFrom, entry.span.from);
        }
    }
    entries.clear();
    for (auto& [key, entry] : byKey)
        entries.push_back(std::move(entry));
    return changedFrom;
}

void addNodeEvents(std::span<const PastNodeEvent> nodeEvents, const ClusterConfig& config, std::vector<Event>& events)
{
    for (std::size_t index = 0; index < nodeEvents.size(); ++index) {
        const auto& [name, span, status] = nodeEvents[index];
        const auto node = config.nodes.find(name);
        if (!node)
            continue;
        Bitset nodes;
        nodes.insert(*node);
        events.push_back({span.from, NodesChanged{nodes, status}});
        const bool isFollowed = index + 1 < nodeEvents.size() && nodeEvents[index + 1].node == name
                                && nodeEvents[index + 1].span.from <= span.until;
        if (!isFollowed && span.until < endOfTime)
            events.push_back({span.until, NodesChanged{nodes, {}}});
    }
}

/// Who may use it isn't known, so it admits everyone. Only the jobs that name it run in it.
Reservation reservationOf(const PastReservation& past, const ClusterConfig& config)
{
    Reservation reservation{.name = past.name,
                            .span = past.span,
                            .users = {"-nobody"},
                            .flags = {.maintenance = past.isMaintenance, .overlap = true, .releasesJobsAtEnd = true}};
    std::int64_t allCpus = 0;
    for (const auto& name : expandHosts(past.nodeList).value_or(Words())) {
        if (const auto node = config.nodes.find(name)) {
            reservation.nodes.insert(*node);
            allCpus += config.nodes[*node].cpus;
        }
    }
    if (past.cpus == 0 || past.cpus >= allCpus || !config.select.sharesNodes())
        return reservation;
    for (const int node : reservation.nodes) {
        const auto cpus = past.cpus * config.nodes[node].cpus / allCpus;
        reservation.shares.push_back({.node = node, .cpus = static_cast<int>(std::max<std::int64_t>(1, cpus))});
    }
    return reservation;
}

/// A reservation that was changed, or that repeats, has a row for each of its parts.
void addReservationEvents(std::span<const PastReservation> rows, const ClusterConfig& config,
                          std::vector<Event>& events)
{
    for (std::size_t index = 0; index < rows.size(); ++index) {
        auto reservation = reservationOf(rows[index], config);
        if (reservation.nodes.empty())
            continue;
        const auto isPart = [&](std::size_t other) {
            return other < rows.size() && rows[other].name == reservation.name;
        };
        auto announced = std::max(Time(), reservation.span.from - reservationNotice);
        if (index > 0 && isPart(index - 1))
            announced = std::clamp(rows[index - 1].span.until, announced, reservation.span.from);
        while (isPart(index + 1) && rows[index + 1].span.from <= reservation.span.until
               && rows[index + 1].nodeList == rows[index].nodeList)
            reservation.span.until = rows[++index].span.until;
        if (isPart(index + 1))
            reservation.span.until = std::min(reservation.span.until, rows[index + 1].span.from);
        events.push_back({announced, ReservationChanged{reservation}});
        events.push_back({reservation.span.until, ReservationDeleted{reservation.name}});
    }
}

} // namespace

Time mergeMachineLogs(MachineLog& log, const MachineLog& newer)
{
    const auto ofNodes = mergeEntries(log.nodeEvents, newer.nodeEvents, [](const PastNodeEvent& event) {
        return std::pair(event.node, event.span.from);
    });
    const auto ofReservations = mergeEntries(log.reservations, newer.reservations, [](const PastReservation& row) {
        return std::pair(row.name, row.span.from);
    });
    // A new part may lengthen a reservation that was announced long before.
    return ofReservations < endOfTime ? Time() : ofNodes;
}

std::vector<Event> eventsOf(const MachineLog& log, const ClusterConfig& config)
{
    std::vector<Event> events;
    addNodeEvents(log.nodeEvents, config, events);
    addReservationEvents(log.reservations, config, events);
    std::ranges::stable_sort(events, {}, &Event::time);
    return events;
}

} // namespace toroid
