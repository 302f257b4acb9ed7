// SPDX-License-Identifier: GPL-3.0-only
// The part of Pass that plans later starts, and keeps its promises of them.
#include "scheduler/pass.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Occurrences of a repeating reservation whose ends are tried as starts: two months of a daily one.
constexpr int occurrencesPlanned = 64;

} // namespace

bool Pass::takesAnyNodes(const Job& job)
{
    const auto& request = *job.request;
    const auto bids = bidsOf(job);
    const bool isPlain = request.requiredNodes.empty() && request.excludedNodes.empty() && request.constraint.empty()
                         && request.network.empty() && request.licences.empty() && !request.reboot
                         && request.maxNodes <= job.terms.size.nodes && bids.size() == 1;
    // Counts say nothing of nodes that are shared, reserved or kept for a suspended job.
    const bool nodesAreWhole = !m_state.config->select.sharesNodes()
                               && std::ranges::none_of(m_state.partitions, [](const Partition& partition) {
                                      return partition.sharing.mode >= Sharing::Mode::Yes;
                                  });
    return isPlain && nodesAreWhole && m_boots.isQuiet() && !m_power.isLimited() && m_hardware.nodesAreInterchangeable()
           && m_state.reservations.empty() && m_busy.shares.empty() && m_state.index.suspended.empty()
           && bids.front().partition->nodes.nextGap(0) >= m_state.config->nodes.count();
}

void Pass::planByCount(bool byCount)
{
    m_byCount = byCount;
    m_plan.reset();
}

/// A node that is to be rebooted must be empty then, however little of it the job wants.
Resources Pass::claimFor(Allocation allocation, const Demand& demand) const
{
    auto& resources = allocation.resources;
    if (const auto* torus = m_hardware.torus()) {
        auto claim = torus->claimFor(allocation, demand);
        claim.watts = resources.watts;
        return claim;
    }
    for (const auto& reboot : allocation.reboots)
        resources.nodeCount += static_cast<int>(
            std::erase_if(resources.shares, [&](const NodeShare& share) { return reboot.nodes.contains(share.node); }));
    return std::move(resources);
}

std::optional<PlannedStart> Pass::earliestStart(const Job& job, Time latest)
{
    std::optional<PlannedStart> best;
    const auto length = promisedSpan(m_state.now, job).length();
    for (const auto& bid : bidsOf(job)) {
        Resources resources{.nodeCount = bid.terms->size.nodes};
        std::optional<Demand> demand;
        const auto start = plan().earliest(
            length, m_capacity - resources.nodeCount, best ? best->time - 1s : latest, [&](TimeSpan span) {
                if (m_byCount)
                    return true;
                const auto slices = toEndOfSlice(span);
                if (slices.until > span.until
                    && !plan().staysWithin(m_capacity - bid.terms->size.nodes, {span.until, slices.until}))
                    return false;
                if (!demand)
                    demand = availableDemand(job, bid);
                auto allocation =
                    place(demandDuring(*demand, job, bid, span), plan().takenDuring(slices), span, job, bid);
                if (allocation)
                    resources = claimFor(*allocation, *demand);
                return allocation.has_value();
            });
        if (start) {
            resources.licences = job.request->licences;
            best = PlannedStart{*start, std::move(resources)};
        }
    }
    return best;
}

bool Pass::hasRoomFor(const Resources& resources, TimeSpan span)
{
    if (!plan().staysWithin(m_capacity - resources.nodeCount, span))
        return false;
    if (resources.nodes.empty())
        return true;
    const auto taken = plan().takenDuring(span);
    const bool hasPower = !m_power.isLimited() || resources.watts + taken.watts <= m_power.whole();
    return hasPower && m_hardware.hasRoomFor(resources, taken)
           && licencesAreFree(resources.licences, taken.licences, *m_state.config);
}

bool Pass::canKeep(const Job& job, const PlannedStart& start)
{
    const auto span = promisedSpan(start.time, job);
    const auto& resources = start.resources;
    if (start.time < m_state.now || m_byCount != resources.nodes.empty() || (m_byCount && resources.nodeCount == 0)
        || !hasRoomFor(resources, span))
        return false;
    if (m_power.isLimited()
        && resources.watts + plan().takenDuring(span).watts > m_power.unreserved(*job.request, span))
        return false;
    return m_byCount || std::ranges::any_of(bidsOf(job), [&](const Bid& bid) {
               return demandDuring(availableDemand(job, bid), job, bid, span).allows(resources);
           });
}

void Pass::promise(const Job& job, const PlannedStart& start, Seconds resolution)
{
    m_resolution = resolution;
    auto span = promisedSpan(start.time, job);
    const auto rounded = roundedUp(span.until, resolution, m_state.origin);
    // Rounding must not reach into another promise: the plan couldn't tell the two apart.
    if (rounded > span.until && hasRoomFor(start.resources, {span.until, rounded}))
        span.until = rounded;
    plan().hold(start.resources, span);
}

void Pass::withdraw(const Job& job, const PlannedStart& start)
{
    plan().release(start.resources, promisedSpan(start.time, job));
}

/// A draining node isn't part of the capacity, so it doesn't count against it either.
Resources Pass::asPlanned(const Resources& held) const
{
    auto resources = m_byCount ? Resources{.nodeCount = held.nodeCount} : held;
    if (!m_state.index.unavailable.empty())
        resources.nodeCount -= (m_state.index.unavailable & held.wholeNodes()).count();
    return resources;
}

Plan& Pass::plan()
{
    if (m_plan)
        return *m_plan;

    std::vector<Plan::Release> releases;
    releases.reserve(m_state.index.running.size() + m_started.size());
    for (const JobId id : m_state.index.running) {
        const auto& job = m_state.job(id);
        const auto limit = job.terms.timeLimit;
        const auto length = limit == 0s ? job.terms.overTime : plannedLength(limit, job.terms);
        releases.push_back({job.deadline() - limit + length, asPlanned(job.allocation.resources)});
    }
    for (const auto& started : m_started)
        releases.push_back({started.time, asPlanned(started.resources)});
    // Nothing is released when a boot, a hold on nodes or a reservation ends, but a job may start then.
    for (const auto& boot : m_state.activity.boots)
        releases.push_back({boot.span.until, {}});
    for (const auto& kept : m_state.activity.kept)
        releases.push_back({kept.until, {}});
    for (const auto& reservation : m_state.reservations) {
        auto occurrence = reservation.occurrenceAfter(m_state.now);
        for (int count = 0; occurrence && count < occurrencesPlanned;
             ++count, occurrence = reservation.occurrenceAfter(occurrence->until))
            releases.push_back({occurrence->until, {}});
    }
    if (!std::ranges::is_sorted(releases, {}, &Plan::Release::time))
        std::ranges::sort(releases, {}, &Plan::Release::time);
    return m_plan.emplace(m_state.now, std::move(releases));
}

} // namespace toroid
