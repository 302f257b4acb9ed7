// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reservations/reserved_share.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// The start or the end of one occurrence of a reservation.
struct OccurrenceEdge {
    Time time;
    bool isStart = false;
    int reservationIndex = 0;

    auto operator<=>(const OccurrenceEdge&) const = default;
};

std::vector<OccurrenceEdge> occurrenceEdges(const std::vector<Reservation>& reservations, TimeSpan span)
{
    std::vector<OccurrenceEdge> edges;
    for (int index = 0; index < std::ssize(reservations); ++index) {
        const auto& reservation = reservations[index];
        // Start each occurrence no earlier than the previous one ended, in case the reservation is longer than its
        // repeat interval.
        auto earliest = span.from;
        for (auto times = reservation.occurrenceAfter(earliest); times && std::max(times->from, earliest) < span.until;
             times = reservation.occurrenceAfter(earliest)) {
            if (times->from < times->until) {
                edges.push_back({std::max(times->from, earliest), /*isStart=*/true, index});
                edges.push_back({std::min(times->until, span.until), /*isStart=*/false, index});
            }
            earliest = times->until;
        }
    }
    std::ranges::sort(edges);
    return edges;
}

ReservedShare shareHeldBy(const std::vector<int>& indexes, const std::vector<Reservation>& reservations,
                          const ClusterConfig& config)
{
    Places reserved;
    Places underMaintenance;
    for (const int index : indexes) {
        reserved = reserved | reservations[index].places();
        if (reservations[index].flags.maintenance)
            underMaintenance = underMaintenance | reservations[index].places();
    }
    return {.computeNodes = reserved.size(config), .underMaintenance = underMaintenance.size(config)};
}

} // namespace

std::vector<ReservedShare> reservedShares(const std::vector<Reservation>& reservations, TimeSpan span,
                                          const ClusterConfig& config)
{
    std::vector<ReservedShare> shares;
    // Repeats bring the same reservations together again and again, so unite each combination's nodes only once.
    std::map<std::vector<int>, ReservedShare> shareByCombination;
    std::vector<int> active;
    auto since = span.from;
    for (const auto& edge : occurrenceEdges(reservations, span)) {
        if (edge.time > since && !active.empty()) {
            const auto [entry, isNew] = shareByCombination.try_emplace(active);
            if (isNew)
                entry->second = shareHeldBy(active, reservations, config);
            if (const auto& share = entry->second; share.computeNodes > 0)
                shares.push_back({{since, edge.time}, share.computeNodes, share.underMaintenance});
        }
        since = edge.time;
        if (edge.isStart)
            active.insert(std::ranges::upper_bound(active, edge.reservationIndex), edge.reservationIndex);
        else
            std::erase(active, edge.reservationIndex);
    }
    return shares;
}

} // namespace toroid
