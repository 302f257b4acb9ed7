// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of Pass that plans future starts and keeps promises.
#include "cluster/job_reservations.h"
#include "cluster/suspended_memory.h"
#include "scheduler/passes/gang_scheduling.h"
#include "scheduler/passes/pass.h"
#include "scheduler/passes/shortcuts.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// The ends of this many occurrences of a repeating reservation are tried as start times: two months of a daily one.
constexpr int maxOccurrencesPlanned = 64;

/// A promise doesn't record its partition. This returns the first of the job's partitions that has the nodes.
const Partition* promisedPartition(const Job& job, const Bitset& nodes, const ClusterState& state)
{
    for (const auto& option : job.terms.candidatePartitions) {
        if (const auto* partition = state.findPartition(option.partition);
            partition != nullptr && partition->nodes.containsAll(nodes))
            return partition;
    }
    return state.findPartition(job.terms.partition);
}

bool wantsOnlyANodeCount(const Job& job)
{
    return acceptsAnyNodes(job.request->placement()) && job.request->maxNodes <= job.terms.size.nodes;
}

bool hasEveryNode(const Partition& partition, const ClusterState& state)
{
    return partition.nodes.nextAbsent(0) >= state.config->nodes.count();
}

} // namespace

std::optional<OccupantFilter> Pass::occupantFilter(const Job& job, const PartitionCandidate& candidate) const
{
    if (m_occupants == nullptr)
        return std::nullopt;
    return OccupantFilter(*m_occupants, job, *candidate.partition);
}

/// A node count can't describe nodes that are shared, reserved or kept for a suspended job.
bool Pass::nodeCountsDescribeMachine()
{
    const bool nodesAreWhole = !m_state.config->select.sharesNodes()
                               && std::ranges::none_of(m_state.partitions, [](const Partition& partition) {
                                      return partition.overSubscribe.mode >= OverSubscribe::Mode::Yes;
                                  });
    return nodesAreWhole && m_occupants == nullptr && m_boots.nodeStatesAreStable() && !m_power.isLimited()
           && m_hardware.nodesAreInterchangeable() && m_state.reservations.empty() && busy().shares.empty()
           && m_state.index.suspended.empty();
}

bool Pass::canPlanByCount(const Job& job)
{
    const auto partitions = partitionsOf(job);
    return wantsOnlyANodeCount(job) && partitions.size() == 1 && nodeCountsDescribeMachine()
           && hasEveryNode(*partitions.front().partition, m_state);
}

bool Pass::canPlanAllByCount()
{
    return nodeCountsDescribeMachine()
           && std::ranges::all_of(m_state.partitions,
                                  [&](const Partition& partition) { return hasEveryNode(partition, m_state); })
           && std::ranges::all_of(m_queue.eligible(), [&](const auto& entry) {
                  return !entry->isHetComponent && wantsOnlyANodeCount(m_state.job(entry->firstId()));
              });
}

void Pass::planByCount(bool byCount)
{
    m_byCount = byCount;
    m_failedFits.clear();
    m_plan.reset();
}

FailedFitCache::Failures* Pass::cachedFailuresOf(const Job& job, const PartitionCandidate& candidate)
{
    return !m_byCount && placementIsCacheable() && candidate.terms->reservation.empty()
               ? m_failedFits.of(*job.request, candidate)
               : nullptr;
}

std::optional<PlannedStart> Pass::earliestStart(const Job& job, Time latest)
{
    std::optional<PlannedStart> best;
    for (const auto& candidate : partitionsOf(job)) {
        if (auto start = earliestStart(job, candidate, best ? best->time - 1s : latest))
            best = std::move(start);
    }
    return best;
}

std::optional<PlannedStart> Pass::earliestStart(const Job& job, const PartitionCandidate& candidate, Time latest)
{
    if (candidate.conditions->limits.reasonToShareNodes() != nullptr)
        return std::nullopt;
    const auto length = promisedSpan(m_state.now, job).length();
    if (m_nodePlan != nullptr)
        return earliestStartOnSharedNodes(job, candidate, {{searchFrom(), latest}, inSlices(length)});
    const auto endOf = [&](Time start) { return inSlices(length).endFor(start); };
    const int nodeCount = candidate.terms->size.nodes;
    Plan::Search search{.earliest = searchFrom(), .latest = latest, .maxTakenNodes = m_capacity - nodeCount};
    auto& currentPlan = plan();
    if (m_byCount) {
        const auto start = currentPlan.earliest(search, endOf, [](Time /*start*/) { return true; });
        return start ? std::optional(PlannedStart{*start, {.nodeCount = nodeCount, .licences = job.request->licences}})
                     : std::nullopt;
    }

    auto* failures = latest <= m_planValidUntil ? cachedFailuresOf(job, candidate) : nullptr;
    if (failures != nullptr) {
        search.earliest = failures->earliestStartFor(length);
        search.retryOnlyAfterRelease = !m_state.config->accounting.enforceLimits;
    }
    if (search.earliest > latest)
        return std::nullopt;
    auto demand = availableDemand(job, candidate);
    const auto occupants = occupantFilter(job, candidate);
    const bool dependsOnSpan = !m_state.reservations.empty() || !m_boots.nodeStatesAreStable() || occupants;
    if (const auto waitEnd = switchWaitEndOf(job, *m_state.config); waitEnd && *waitEnd <= latest)
        currentPlan.addStartTime(*waitEnd);
    search.candidateNodes = &demand.usable;
    search.minFreeNodes = demand.minNodes;
    search.maxSharedCpus = m_hardware.maxSharedCpus(demand);
    const auto partlyUsedNodes = partlyUsedNodesFor(search.maxSharedCpus);

    std::optional<PlannedStart> found;
    std::ignore = currentPlan.earliest(search, endOf, [&](Time start) {
        const TimeSpan span{start, start + length};
        const auto narrowAndPlace = [&](Demand& trialDemand) {
            narrowToSpan(trialDemand, job, candidate, span);
            if (occupants)
                occupants->applyTo(trialDemand, toEndOfSlice(span));
            return place(trialDemand, currentPlan.takenDuring(toEndOfSlice(span), partlyUsedNodes), span, job,
                         candidate);
        };
        const auto placeCopy = [&](Demand copy) { return narrowAndPlace(copy); };
        auto allocation = dependsOnSpan ? placeCopy(demand) : narrowAndPlace(demand);
        if (!allocation)
            return false;
        auto licences = allocation->resources.licences;
        found = PlannedStart{start, m_hardware.resourcesToKeepFree(std::move(*allocation), demand)};
        found->resources.licences = std::move(licences);
        return true;
    });
    if (failures != nullptr && !m_brokenLimits.contains(job.id))
        failures->recordEarliestStart(length, found ? found->time : std::min(latest, Time::max() - 1s) + 1s);
    return found;
}

Time Pass::furthestWindowEnd(Seconds window) const
{
    if (m_state.index.running.empty())
        return m_state.now + window + longestDuration;
    const auto& job = m_state.job(m_state.index.running.front());
    const auto end = plannedEndOf(job);
    // A job without a limit needn't end when it is planned to, so the search stops short of its planned end.
    const bool mustEnd = job.terms.timeLimit + job.terms.overTime < unlimited;
    return std::max(m_state.now + window, mustEnd ? end + window : end - 1s);
}

bool Pass::hasRoomFor(const Resources& resources, TimeSpan span)
{
    if (m_nodePlan != nullptr)
        return m_nodePlan->hasRoomFor(resources, span) && licencesStayFree(resources.licences, span);
    if (!plan().nodeCountStaysWithin(m_capacity - resources.nodeCount, span))
        return false;
    if (resources.nodes.empty())
        return true;
    const auto taken = plan().takenDuring(span);
    const bool hasPower = !m_power.isLimited() || resources.watts + taken.watts <= m_power.totalWatts();
    return hasPower && m_hardware.hasRoomFor(resources, taken)
           && licencesAreFree(resources.licences, taken.licences, *m_state.config);
}

bool Pass::canKeepPromise(const Job& job, const PlannedStart& start)
{
    const auto span = promisedSpan(start.time, job);
    const auto& resources = start.resources;
    if (start.time < m_state.now || m_byCount != resources.nodes.empty() || (m_byCount && resources.nodeCount == 0)
        || !hasRoomFor(resources, span))
        return false;
    if (m_power.isLimited()
        && resources.watts + plan().takenDuring(span).watts > m_power.unreservedWatts(*job.request, span))
        return false;
    return m_byCount || candidateAllowing(job, resources, span) != nullptr;
}

const PartitionCandidate* Pass::candidateAllowing(const Job& job, const Resources& resources, TimeSpan span)
{
    for (const auto& candidate : partitionsOf(job)) {
        const auto demand = demandDuring(job, candidate, span);
        const auto occupants = occupantFilter(job, candidate);
        if (!demand.allows(resources) || (occupants && !occupants->allows(resources, demand.use, span)))
            continue;
        if (m_reservedShares.empty())
            return &candidate;
        const auto taken =
            m_reservedShares.addedTo(plan().takenDuring(span), reservationTried(*job.request, *candidate.terms), span);
        if (m_hardware.hasRoomFor(resources, taken)
            && licencesAreFree(resources.licences, taken.licences, *m_state.config))
            return &candidate;
    }
    return nullptr;
}

void Pass::promise(const Job& job, const PlannedStart& start)
{
    holdFor(job, start, start.resources, Seconds(1));
}

void Pass::promiseWholeNodes(const Job& job, const PlannedStart& start, Seconds resolution)
{
    if (start.resources.shares.empty() || !m_state.config->select.sharesNodes()) {
        holdFor(job, start, start.resources, resolution);
        return;
    }
    // The nodes stay shares, because running jobs may be on them. With these CPUs added, no other job finds room.
    auto kept = start.resources;
    for (auto& share : kept.shares)
        share.cpus = m_state.config->nodes[share.node].cpus;
    holdFor(job, start, kept, resolution);
}

void Pass::holdFor(const Job& job, const PlannedStart& start, const Resources& kept, Seconds resolution)
{
    m_resolution = resolution;
    auto span = promisedSpan(start.time, job);
    if (!m_reservedShares.empty()) {
        const auto* candidate = candidateAllowing(job, start.resources, span);
        m_reservedShares.hold(job.id,
                              reservationTried(*job.request, candidate != nullptr ? *candidate->terms : job.terms),
                              start.resources, span);
    }
    const auto rounded = roundedUp(span.until, resolution, m_state.origin);
    // The end is rounded up only if the resources are free for the added time. The plan records that a node is taken,
    // but not by whom, so it can't hold one for two promises at once.
    if (rounded > span.until && hasRoomFor(start.resources, {span.until, rounded}))
        span.until = rounded;
    if (const auto* partition =
            m_occupants != nullptr ? promisedPartition(job, start.resources.nodes, m_state) : nullptr)
        m_occupants->hold(job, *partition, start.resources, span);
    if (m_nodePlan == nullptr) {
        plan().hold(Plan::Claim::of(kept), span);
        return;
    }
    m_nodePlan->hold(kept, span);
    holdLicences(start.resources.licences, span);
}

void Pass::withdrawPromise(const Job& job, const PlannedStart& start)
{
    const auto span = promisedSpan(start.time, job);
    m_failedFits.clear();
    if (m_occupants != nullptr)
        m_occupants->withdraw(job.id);
    m_reservedShares.release(job.id);
    if (m_nodePlan == nullptr) {
        plan().release(Plan::Claim::of(start.resources), span);
        return;
    }
    m_nodePlan->hold(start.resources, span, -1);
    if (const Resources licences{.licences = start.resources.licences}; !licences.licences.empty())
        plan().release(Plan::Claim::of(licences), span);
}

/// A draining node isn't part of the capacity, so a job on it doesn't count against the capacity either.
Plan::Claim Pass::planClaimOf(const Resources& resources) const
{
    Plan::Claim claim{resources.nodeCount, m_byCount ? nullptr : &resources};
    if (!m_state.index.unavailable.empty())
        claim.nodeCount -= (m_state.index.unavailable & resources.wholeNodes()).count();
    return claim;
}

Plan& Pass::plan()
{
    if (m_plan)
        return *m_plan;

    absl::InlinedVector<Plan::Release, 64> releases;
    std::forward_list<Resources> licencesAlone;
    const auto addRelease = [&](Time end, const Resources& resources) {
        if (m_nodePlan == nullptr)
            releases.push_back({end, planClaimOf(resources)});
        else if (!resources.licences.empty())
            releases.push_back({end, {0, &licencesAlone.emplace_front(Resources{.licences = resources.licences})}});
    };
    const EndsWithTurns ends(m_state);
    if (m_nodePlan == nullptr || !m_busyLicences.empty()) {
        for (const JobId id : m_state.index.running) {
            const auto& job = m_state.job(id);
            addRelease(ends.of(job, plannedEndOf(job)), job.allocation.resources);
        }
    }
    for (const auto& start : m_started)
        addRelease(start.plannedEnd, factOf(start).allocation.resources);
    Resources keptBySuspendedJobs;
    for (const JobId id : m_state.index.suspended) {
        if (const auto& job = m_state.job(id); job.waitsForTimeSlice)
            addRelease(ends.of(job, plannedEndOf(job)), job.allocation.resources);
        else
            keptBySuspendedJobs += heldWhileSuspended(job, *m_state.config);
    }
    if (!keptBySuspendedJobs.shares.empty() || !keptBySuspendedJobs.licences.empty())
        addRelease(neverReleased, keptBySuspendedJobs);
    if (!m_state.unlisted.shares.empty())
        addRelease(neverReleased, m_state.unlisted);
    // The end of a boot, of a hold on nodes or of a reservation releases nothing in the plan, but a job may start then.
    for (const auto& boot : m_state.activity.boots)
        releases.push_back({boot.span.until, {}});
    for (const auto& heldNodes : m_state.activity.kept)
        releases.push_back({heldNodes.until, {}});
    for (const auto& reservation : m_state.reservations) {
        auto occurrence = reservation.occurrenceAfter(m_state.now);
        for (int count = 0; occurrence && count < maxOccurrencesPlanned;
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
