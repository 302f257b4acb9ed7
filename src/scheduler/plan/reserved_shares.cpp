// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/reserved_shares.h"

#include "hardware/nodes/sockets_and_gpus.h"
#include "scheduler/plan/planned_length.h"

#include <algorithm>

namespace toroid {
namespace {

/// No GRES can have this name.
constexpr std::string_view cpusInPool = "=cpus";

Counts poolAmounts(int cpus, Counts gres)
{
    gres.add(cpusInPool, cpus);
    return gres;
}

bool overlapsOnPurpose(const Reservation& other, const Reservation* own)
{
    return own != nullptr
           && (own->flags.maintenance || (!other.flags.maintenance && (own->flags.overlap || other.flags.overlap)));
}

} // namespace

ReservedShares::ReservedShares(const ClusterState& state)
    : m_state(state)
{
    for (const auto& reservation : state.reservations) {
        for (const auto& share : reservation.shares)
            m_pools[share.node].reserved.emplace_back(&reservation, poolAmounts(share.cpus, share.gres));
        if (!reservation.licences.empty())
            m_pools[licencePool].reserved.emplace_back(&reservation, reservation.licences);
    }
    if (empty())
        return;
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        hold(id, job.request->reservation, job.allocation.resources,
             {state.now, std::max(plannedEndOf(job), state.now + Seconds(1))});
    }
    hold(0, {}, state.unlisted, {state.now, neverReleased});
}

void ReservedShares::hold(JobId job, std::string_view reservation, const Resources& resources, TimeSpan span)
{
    if (empty())
        return;
    const auto* own = m_state.findReservation(reservation);
    for (const auto& share : resources.shares) {
        if (const auto pool = m_pools.find(share.node); pool != m_pools.end())
            pool->second.uses.push_back({job, own, poolAmounts(share.cpus, share.gres), span});
    }
    if (const auto pool = m_pools.find(licencePool); pool != m_pools.end() && !resources.licences.empty())
        pool->second.uses.push_back({job, own, resources.licences, span});
}

void ReservedShares::release(JobId job)
{
    for (auto& [node, pool] : m_pools)
        std::erase_if(pool.uses, [&](const Use& use) { return use.job == job; });
}

/// Returns the moments in the span at which a job or a reservation begins. Each peak is at one of them.
std::vector<Time> ReservedShares::Pool::momentsOfGrowth(TimeSpan span) const
{
    std::vector<Time> jobStarts{span.from};
    for (const auto& use : uses) {
        if (span.from < use.span.from && use.span.from < span.until)
            jobStarts.push_back(use.span.from);
    }
    auto moments = jobStarts;
    for (const Time start : jobStarts) {
        for (const auto& [reservation, amounts] : reserved) {
            if (const auto next = reservation->occurrenceAfter(start);
                next && start < next->from && next->from < span.until)
                moments.push_back(next->from);
        }
    }
    return moments;
}

/// A null reservation stands for all jobs.
Counts ReservedShares::Pool::usedBy(const Reservation* reservation, Time moment) const
{
    Counts used;
    for (const auto& use : uses) {
        if ((reservation == nullptr || use.reservation == reservation) && use.span.from <= moment
            && moment < use.span.until)
            used += use.amounts;
    }
    return used;
}

Counts ReservedShares::Pool::withReserved(const Counts& taken, const Reservation* own, TimeSpan span) const
{
    Counts peak;
    Counts peakReserved;
    for (const Time moment : momentsOfGrowth(span)) {
        auto total = usedBy(nullptr, moment);
        Counts whole;
        for (const auto& [reservation, amounts] : reserved) {
            if (reservation == own || overlapsOnPurpose(*reservation, own) || !reservation->isActive(moment))
                continue;
            const auto used = usedBy(reservation, moment);
            for (const auto& [name, amount] : amounts.items)
                total.add(name, std::max<std::int64_t>(0, amount - used[name]));
            whole += amounts;
        }
        peak.raiseToMax(total);
        peakReserved.raiseToMax(whole);
    }
    // `taken` may leave out jobs that are to be preempted, so the peak counts only up to it plus all that is reserved.
    auto result = taken;
    for (const auto& [name, amount] : peak.items)
        result.set(name, std::clamp(amount, taken[name], taken[name] + peakReserved[name]));
    return result;
}

/// Returns all that a job which is confined to `own` can't have: the rest of the node, and what its fellow jobs use.
Counts ReservedShares::Pool::outsideShareOf(const Reservation* own, const Counts& capacity, TimeSpan span) const
{
    const auto share = std::ranges::find(reserved, own, &std::pair<const Reservation*, Counts>::first);
    if (share == reserved.end() || !own->confinesJobs())
        return {};
    Counts used;
    for (const Time moment : momentsOfGrowth(span))
        used.raiseToMax(usedBy(own, moment));
    Counts outside;
    for (const auto& [name, amount] : share->second.items)
        outside.add(name, std::max<std::int64_t>(0, capacity[name] - amount + used[name]));
    return outside;
}

Resources ReservedShares::addedTo(Resources taken, std::string_view reservation, TimeSpan span) const
{
    const auto* own = m_state.findReservation(reservation);
    // A job ends with its reservation, so what others reserve after that is no obstacle.
    if (const auto occurrence =
            own != nullptr && !own->flags.isFlexible ? own->occurrenceAfter(span.from) : std::nullopt)
        span.until = std::min(span.until, occurrence->until + m_state.config->reservationOverrun);
    Resources kept;
    for (const auto& [node, pool] : m_pools) {
        if (node == licencePool) {
            kept.licences = pool.withReserved(taken.licences, own, span);
            continue;
        }
        const auto& config = m_state.config->nodes[node];
        const auto* used = taken.shareOf(node);
        auto amounts = pool.withReserved(used != nullptr ? poolAmounts(used->cpus, used->gres) : Counts(), own, span);
        auto capacity = poolAmounts(config.effectiveCpus(), config.gres);
        if (own != nullptr && used != nullptr)
            capacity -= SocketsAndGpus(config, *used).gresBlockedBySharing();
        amounts.raiseToMax(pool.outsideShareOf(own, capacity, span));
        const auto cpus = static_cast<int>(std::min<std::int64_t>(amounts[cpusInPool], config.effectiveCpus()));
        std::erase_if(amounts.items, [](const Count& count) { return count.name == cpusInPool || count.amount == 0; });
        if (cpus > 0) {
            kept.nodes.insert(node);
            kept.shares.push_back({.node = node, .cpus = cpus, .gres = std::move(amounts)});
        }
    }
    taken.raiseToMax(kept);
    return taken;
}

} // namespace toroid
