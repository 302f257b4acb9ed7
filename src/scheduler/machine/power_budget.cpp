// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/power_budget.h"

#include <algorithm>

namespace toroid {

PowerBudget::PowerBudget(const ClusterState& state)
    : m_state(state)
    , m_isLimited(state.power && (state.powerCap > 0 || std::ranges::any_of(state.reservations, &Reservation::watts)))
{
}

std::int64_t PowerBudget::totalWatts() const
{
    if (!m_state.power)
        return 0;
    return (m_state.powerCap > 0 ? m_state.powerCap : m_state.power->maxWatts) - m_state.power->floorWatts;
}

std::int64_t PowerBudget::unreservedWatts(const JobRequest& request, TimeSpan span) const
{
    auto watts = totalWatts();
    for (const auto& reservation : m_state.reservations) {
        if (reservation.watts == 0 || reservation.name == request.reservation || !reservation.overlaps(span))
            continue;
        // Callers subtract the watts of running jobs. So subtract only the part of the reservation that its own jobs
        // don't use throughout the span.
        auto unusedWatts = reservation.watts;
        for (const JobId id : m_state.index.running) {
            if (const auto& job = m_state.job(id);
                job.request->reservation == reservation.name && job.deadline() >= span.until)
                unusedWatts -= job.allocation.resources.watts;
        }
        watts -= std::max<std::int64_t>(unusedWatts, 0);
    }
    return watts;
}

std::optional<Allocation> PowerBudget::place(Demand demand, std::int64_t spareWatts, const Placer& placer) const
{
    if (!m_state.power)
        return placer(demand);
    const auto& kinds = m_state.power->kinds;
    // Asking for 1 kHz gives a node's slowest frequency.
    constexpr std::int64_t slowestKilohertz = 1;
    // Placement is slow, so it is skipped if even whole nodes of the kind that draws least would add more than
    // `spareWatts`.
    if (m_isLimited && !m_state.config->select.sharesNodes() && !m_state.config->traits().nodesHoldComputeNodes
        && demand.minNodes * kinds.front().rating.extraWattsAt(slowestKilohertz)
               > std::max<std::int64_t>(spareWatts, 0))
        return std::nullopt;
    auto allocation = placer(demand);
    auto kindsLeft = kinds.size();
    while (allocation && !chooseFrequency(*allocation, *demand.request, spareWatts)) {
        if (allocation->size.nodes > demand.minNodes && allocation->size.nodes <= demand.maxNodes
            && m_state.config->traits().allowsAnySize) {
            demand.maxNodes = (demand.minNodes + allocation->size.nodes) / 2;
        } else if (kindsLeft > 1) {
            // Give up the quarter of the node kinds that draw most, and at least one kind.
            for (const auto kindsToKeep = kindsLeft - std::max<std::size_t>(1, kindsLeft / 4); kindsLeft > kindsToKeep;)
                demand.usable -= kinds[--kindsLeft].nodes;
        } else {
            return std::nullopt;
        }
        allocation = placer(demand);
    }
    return allocation;
}

std::int64_t PowerBudget::minWattsFor(const Allocation& allocation, const JobRequest& request) const
{
    return m_state.power
               ? m_state.power->drawOf(allocation.resources, m_state.config->nodes, frequenciesFor(request).back())
                     .extra
               : 0;
}

/// Returns the frequencies to try, fastest first. The list is never empty, and 0 means full speed.
std::vector<std::int64_t> PowerBudget::frequenciesFor(const JobRequest& request) const
{
    const auto& frequencies = m_state.power->frequencies;
    if (frequencies.empty())
        return {0};
    // As in Slurm, a frequency that the nodes lack is replaced by the nearest that they have.
    const auto maximum =
        std::max(request.maxKilohertz > 0 ? request.maxKilohertz : frequencies.front(), frequencies.back());
    std::vector<std::int64_t> allowedFrequencies;
    if (maximum >= frequencies.front())
        allowedFrequencies.push_back(0);
    for (const auto kilohertz : frequencies) {
        if (kilohertz <= maximum && (kilohertz >= request.minKilohertz || allowedFrequencies.empty()))
            allowedFrequencies.push_back(kilohertz);
    }
    return allowedFrequencies;
}

/// Sets the allocation's power for the fastest frequency that adds at most `spareWatts`. Returns false if none
/// does.
bool PowerBudget::chooseFrequency(Allocation& allocation, const JobRequest& request, std::int64_t spareWatts) const
{
    const auto& model = *m_state.power;
    for (const auto kilohertz : frequenciesFor(request)) {
        const auto draw = model.drawOf(allocation.resources, m_state.config->nodes, kilohertz);
        if (m_isLimited && draw.extra > std::max<std::int64_t>(spareWatts, 0))
            continue;
        constexpr std::int64_t maxSlowdownPercent = 10'000;
        const auto slowdownPercent =
            kilohertz > 0 ? m_state.config->power.cpuBoundPercent * (model.frequencies.front() - kilohertz) / kilohertz
                          : 0;
        allocation.resources.watts = draw.extra;
        allocation.power = {draw.total, kilohertz,
                            static_cast<int>(std::min<std::int64_t>(slowdownPercent, maxSlowdownPercent))};
        return true;
    }
    return false;
}

} // namespace toroid
