// SPDX-License-Identifier: GPL-3.0-only
// The part of Pass that plans later starts, and keeps its promises of them.
#include "scheduler/passes/pass.h"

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
    m_setbacks.forget();
    m_plan.reset();
}

/// A node that is to be rebooted must be empty then, however little of it the job wants.
Resources Pass::claimFor(Allocation&& allocation, const Demand& demand) const
{
    auto& resources = allocation.resources;
    if (const auto* torus = m_hardware.torus(); torus != nullptr && !resources.shares.empty()) {
        auto claim = torus->claimFor(allocation, demand);
        claim.watts = resources.watts;
        return claim;
    }
    for (const auto& reboot : allocation.reboots)
        resources.nodeCount += static_cast<int>(
            std::erase_if(resources.shares, [&](const NodeShare& share) { return reboot.nodes.contains(share.node); }));
    return std::move(resources);
}

FailedFitCache::OfKind* Pass::setbacksOf(const Job& job, const PartitionCandidate& bid)
{
    return !m_byCount && placementIsCacheable() ? m_setbacks.of(*job.request, bid) : nullptr;
}

std::optional<PlannedStart> Pass::earliestStart(const Job& job, Time latest)
{
    std::optional<PlannedStart> best;
    for (const auto& bid : bidsOf(job)) {
        if (auto start = earliestStart(job, bid, best ? best->time - 1s : latest))
            best = std::move(start);
    }
    return best;
}

std::optional<PlannedStart> Pass::earliestStart(const Job& job, const PartitionCandidate& bid, Time latest)
{
    const auto length = promisedSpan(m_state.now, job).length();
    const auto endOf = [&](Time start) { return toEndOfSlice({start, start + length}).until; };
    const int nodeCount = bid.terms->size.nodes;
    Plan::Search search{.earliest = m_state.now, .latest = latest, .mostTaken = m_capacity - nodeCount};
    const auto& future = plan();
    if (m_byCount) {
        const auto start = future.earliest(search, endOf, [](Time /*start*/) { return true; });
        return start ? std::optional(PlannedStart{*start, {.nodeCount = nodeCount, .licences = job.request->licences}})
                     : std::nullopt;
    }

    auto* setbacks = latest <= m_planValidUntil ? setbacksOf(job, bid) : nullptr;
    if (setbacks != nullptr) {
        search.earliest = setbacks->earliestFor(length);
        search.needsRelease = !m_candidates.limits().isEnforced();
    }
    if (search.earliest > latest)
        return std::nullopt;
    auto demand = availableDemand(job, bid);
    const bool dependsOnSpan = !m_state.reservations.empty() || !m_boots.isQuiet();
    // Each try of a job that waits for few switches asks for a review, so none is left out.
    search.among = job.request->switches == 0 ? &demand.usable : nullptr;
    search.leastFree = demand.minNodes;
    const auto shares = sharesFor(demand);
    if (const auto& torus = m_state.config->torus; torus && demand.computeNodes < torus->computeNodesPerMidplane)
        search.mostSharedCpus = (torus->computeNodesPerMidplane - demand.computeNodes) * torus->coresPerComputeNode;
    else if (shares == Plan::Shares::TakeWholeNodes)
        search.mostSharedCpus = 0;

    std::optional<PlannedStart> found;
    std::ignore = future.earliest(search, endOf, [&](Time start) {
        const TimeSpan span{start, start + length};
        const auto placeAs = [&](Demand& tried) {
            narrowToSpan(tried, job, bid, span);
            return place(tried, future.takenDuring(toEndOfSlice(span), shares), span, job, bid);
        };
        const auto placeAsCopy = [&](Demand copy) { return placeAs(copy); };
        auto allocation = dependsOnSpan ? placeAsCopy(demand) : placeAs(demand);
        if (!allocation)
            return false;
        found = PlannedStart{start, claimFor(std::move(*allocation), demand)};
        found->resources.licences = job.request->licences;
        return true;
    });
    if (setbacks != nullptr && !m_brokenLimits.contains(job.id))
        setbacks->noteEarliest(length, found ? found->time : std::min(latest, Time::max() - 1s) + 1s);
    return found;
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
    return m_byCount || std::ranges::any_of(bidsOf(job), [&](const PartitionCandidate& bid) {
               return demandDuring(job, bid, span).allows(resources);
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
    plan().hold(Plan::Claim::of(start.resources), span);
}

void Pass::withdraw(const Job& job, const PlannedStart& start)
{
    plan().release(Plan::Claim::of(start.resources), promisedSpan(start.time, job));
    m_setbacks.forget();
}

/// A draining node isn't part of the capacity, so it doesn't count against it either.
Plan::Claim Pass::asPlanned(const Resources& held) const
{
    Plan::Claim claim{held.nodeCount, m_byCount ? nullptr : &held};
    if (!m_state.index.unavailable.empty())
        claim.nodeCount -= (m_state.index.unavailable & held.wholeNodes()).count();
    return claim;
}

Plan& Pass::plan()
{
    if (m_plan)
        return *m_plan;

    absl::InlinedVector<Plan::Release, 64> releases;
    for (const JobId id : m_state.index.running) {
        const auto& job = m_state.job(id);
        const auto limit = job.terms.timeLimit;
        const auto length = limit == 0s ? job.terms.overTime : plannedLength(limit, job.terms);
        releases.push_back({job.deadline() - limit + length, asPlanned(job.allocation.resources)});
    }
    for (const auto& [end, fact] : m_started)
        releases.push_back({end, asPlanned(std::get<JobStarted>(m_facts[fact]).allocation.resources)});
    if (!m_state.unlisted.shares.empty())
        releases.push_back({m_state.now + unlimited, asPlanned(m_state.unlisted)});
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
        if (occurrence)
            m_planValidUntil = std::min(m_planValidUntil, occurrence->from);
    }
    if (!std::ranges::is_sorted(releases, {}, &Plan::Release::time))
        std::ranges::sort(releases, {}, &Plan::Release::time);
    return m_plan.emplace(m_state.now, releases);
}

} // namespace toroid
