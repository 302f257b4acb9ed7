// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/pass.h"

#include "cluster/front_ends.h"
#include "cluster/job_reservations.h"
#include "cluster/suspended_memory.h"
#include "scheduler/priority/preemption.h"

#include <ranges>

namespace toroid {

using namespace std::chrono_literals;

namespace {

Resources keptAfterPreemption(const Job& victim, PreemptMode mode, const ClusterConfig& config)
{
    return isSuspendedBy(mode, victim) ? keptWithoutCpus(victim, config) : Resources();
}

} // namespace

Seconds Pass::lengthOf(const Job& job, const JobTerms& terms, Seconds limit) const
{
    return plannedLength(limit, terms) + m_hardware.longestOverhead(*job.request, terms.size);
}

/// A job that needs no boot may have been placed in a gap that is shorter than lengthOf().
TimeSpan Pass::spanOfStart(const Allocation& allocation, const JobTerms& terms, Seconds limit) const
{
    const auto overhead = allocation.overhead.before + allocation.overhead.after;
    return {m_state.now, m_state.now + plannedLength(limit, terms) + overhead};
}

/// A promise doesn't record its partition, so it uses the longest time limit among the job's partitions.
TimeSpan Pass::promisedSpan(Time start, const Job& job) const
{
    auto limit = job.terms.timeLimit;
    for (const auto& option : job.terms.candidatePartitions)
        limit = std::max(limit, option.timeLimit);
    return {start, start + lengthOf(job, job.terms, limitWithinDeadline(*job.request, limit, start))};
}

Pass::Pass(SchedulerTables& tables)
    : m_tables(tables)
    , m_state(tables.state())
    , m_hardware(tables.hardware())
    , m_queue(tables.queue())
    , m_candidates(m_state, m_hardware, m_queue, tables.limits())
    , m_reservationChoices(m_state)
    , m_reservedShares(m_state)
    , m_capacity(m_state.config->nodes.count() - m_state.index.unavailable.count())
    , m_busyLicences(m_state.index.busy.licences)
    , m_outage(m_state.outage())
    , m_boots(m_state, m_hardware)
    , m_power(m_state)
    , m_occupants(tables.occupants())
    , m_isCacheable(m_hardware.usesCaches() && m_state.config->modes.groups.empty() && !m_power.isLimited()
                    && m_state.index.suspended.empty() && m_occupants == nullptr && !reservationsSteerPlacement()
                    && !m_reservationChoices.hasMagneticReservation())
    , m_nodePlan(reservationsSteerPlacement() ? nullptr : tables.nodePlan())
{
    countFreeNodes();
}

// NOLINTNEXTLINE(bugprone-exception-escape): it repeats only lookups that have succeeded before
Pass::~Pass()
{
    undoChangesToTables();
}

bool Pass::reservationsSteerPlacement() const
{
    return !m_reservedShares.empty()
           || std::ranges::any_of(m_state.reservations, &ReservationFlags::isFlexible, &Reservation::flags);
}

Facts Pass::takeFacts()
{
    undoChangesToTables();
    return std::move(m_facts);
}

void Pass::undoChangesToTables()
{
    for (const auto& start : m_started)
        countInLimits(start, -1);
    m_started.clear();
    if (m_nodePlan != nullptr)
        m_nodePlan->undoHolds();
    if (m_occupants != nullptr)
        m_occupants->undoHolds();
}

void Pass::countInLimits(const Start& start, int sign)
{
    const auto& fact = factOf(start);
    m_tables.limits().countStart(*start.job, fact.terms ? *fact.terms : start.job->terms, fact.allocation, sign);
}

Resources& Pass::ownBusy()
{
    if (m_busy)
        return *m_busy;
    auto& resources = m_busy.emplace(m_state.index.busy);
    for (const auto& start : m_started)
        resources += factOf(start).allocation.resources;
    return resources;
}

void Pass::countFreeNodes()
{
    const auto& taken = busy();
    m_freeNodes = m_capacity - taken.nodeCount;
    if (m_state.index.unavailable.empty())
        return;
    for (const int node : m_state.index.unavailable & taken.nodes)
        m_freeNodes += taken.shareOf(node) == nullptr ? 1 : 0;
}

Demand Pass::availableDemand(const Job& job, const PartitionCandidate& candidate) const
{
    auto demand = m_nodePlan != nullptr
                      ? shapeOf(job, candidate).demand()
                      : demandOf(*job.request, *candidate.terms, *candidate.partition, *m_state.config);
    demand.request = job.request.get();
    demand.usable -= m_state.index.unavailable;
    if (m_restriction)
        demand.usable -= m_restriction->excludedNodes;
    demand.avoid(m_outage);
    m_boots.applyBootState(demand);
    return demand;
}

void Pass::narrowToSpan(Demand& demand, const Job& job, const PartitionCandidate& candidate, TimeSpan span) const
{
    applyReservations(demand, *candidate.terms, span, m_state);
    demand.startsNow = span.from <= m_state.now;
    m_boots.applyStartTime(demand, job, span.from);
    for (const JobId id : m_state.index.suspended) {
        if (const auto& other = m_state.job(id);
            keepsNodesFrom(other, *job.request, *candidate.partition, *candidate.terms, m_state))
            demand.usable -= other.allocation.resources.nodes;
    }
    if (const auto waitEnd = switchWaitEndOf(job, *m_state.config))
        demand.maxSwitches = span.from < *waitEnd ? job.request->switches : 0;
}

void Pass::retryAfterSwitchWait(const Job& job)
{
    if (const auto waitEnd = switchWaitEndOf(job, *m_state.config); waitEnd && *waitEnd > m_state.now)
        requestPassAt(*waitEnd);
}

Demand Pass::demandDuring(const Job& job, const PartitionCandidate& candidate, TimeSpan span) const
{
    auto demand = availableDemand(job, candidate);
    narrowToSpan(demand, job, candidate, span);
    return demand;
}

Demand Pass::demandForNow(const Job& job, const PartitionCandidate& candidate, TimeSpan span, bool mayWait) const
{
    auto demand = availableDemand(job, candidate);
    demand.mayWait = mayWait;
    demand.mayReboot = demand.mayReboot && mayWait;
    narrowToSpan(demand, job, candidate, span);
    demand.usable -= m_heldBackNodes;
    return demand;
}

Plan::Shares Pass::partlyUsedNodesFor(std::optional<int> maxSharedCpus)
{
    return maxSharedCpus == 0 ? Plan::Shares::TakeWholeNodes : Plan::Shares::Listed;
}

std::optional<Allocation> Pass::place(const Demand& demand, const Resources& taken, TimeSpan span, const Job& job,
                                      const PartitionCandidate& candidate)
{
    const auto withReserved =
        m_reservedShares.empty()
            ? std::nullopt
            : std::optional(m_reservedShares.addedTo(taken, reservationTried(*job.request, *candidate.terms), span));
    const auto& unavailable = withReserved ? *withReserved : taken;
    const auto licences = freeLicencesFor(*job.request, unavailable.licences, *m_state.config);
    if (!licences)
        return std::nullopt;
    const auto placer = [&](const Demand& trialDemand) {
        auto [allocation, limit] =
            placeWithinLimits(trialDemand, unavailable, m_hardware, candidate.conditions->limits);
        if (allocation)
            allocation->resources.licences = *licences;
        if (limit)
            m_brokenLimits[job.id] = std::move(limit->reason);
        return std::move(allocation);
    };
    if (!m_state.power)
        return placer(demand);
    return m_power.place(demand, m_power.unreservedWatts(*job.request, span) - taken.watts, placer);
}

/// Nodes that need no boot are tried first, because the job then fits into gaps that are too short for a boot.
std::optional<Allocation> Pass::placeNow(const Job& job, const PartitionCandidate& candidate, Seconds limit)
{
    const bool mayWait = mayWaitForBoot(*job.request, *m_state.config);
    if (mayWait && m_state.config->modes.prefersCurrentModes) {
        if (auto placementWithoutBoot = placeForLength(job, candidate, plannedLength(limit, *candidate.terms), false))
            return placementWithoutBoot;
    }
    return placeForLength(job, candidate, lengthOf(job, *candidate.terms, limit), mayWait);
}

std::optional<Allocation> Pass::placeForLength(const Job& job, const PartitionCandidate& candidate, Seconds length,
                                               bool mayWait)
{
    if (m_nodePlan != nullptr)
        return placeNowOnSharedNodes(job, candidate, length, mayWait);
    const TimeSpan span{m_state.now, m_state.now + length};
    const auto slices = toEndOfSlice(span);
    if (m_plan && !m_plan->nodeCountStaysWithin(m_capacity - candidate.terms->size.nodes, slices))
        return std::nullopt;
    auto* failures = m_plan ? cachedFailuresOf(job, candidate) : nullptr;
    if (failures != nullptr && (!failures->mayStartNow(length) || failures->earliestStartFor(length) > m_state.now))
        return std::nullopt;
    auto demand = demandForNow(job, candidate, span, mayWait);
    if (const auto occupants = occupantFilter(job, candidate))
        occupants->applyTo(demand, {Time::min(), slices.until});
    auto taken =
        m_plan ? m_plan->takenDuring(slices, partlyUsedNodesFor(m_hardware.maxSharedCpus(demand))) : Resources();
    // A job with a range of sizes must not grow into nodes that are promised by count.
    m_hardware.limitGrowth(demand, m_capacity - taken.nodeCount);
    taken.raiseToMax(busy());
    auto allocation = place(demand, taken, span, job, candidate);
    if (failures != nullptr && !allocation && !m_brokenLimits.contains(job.id))
        failures->recordCannotStartNow(length);
    return allocation;
}

std::optional<Pass::Placement> Pass::findPlacement(const Job& job)
{
    const auto candidates = partitionsOf(job);
    for (const auto& candidate : candidates) {
        if (candidate.terms->size.nodes > m_freeNodes
            || isHeldBack(reservationTried(*job.request, *candidate.terms), candidate))
            continue;
        auto limit = limitWithinDeadline(*job.request, candidate.terms->timeLimit, m_state.now);
        auto allocation = placeNow(job, candidate, limit);
        if (const auto minTime = job.request->minTime; !allocation && minTime && *minTime < limit) {
            // A binary search finds the longest limit that fits, to the minute.
            auto tooLong = std::exchange(limit, *minTime);
            allocation = placeNow(job, candidate, limit);
            while (allocation && tooLong - limit >= 2min) {
                const Seconds middle = limit + std::chrono::floor<std::chrono::minutes>((tooLong - limit) / 2);
                auto longerPlacement = placeNow(job, candidate, middle);
                (longerPlacement ? limit : tooLong) = middle;
                if (longerPlacement)
                    allocation = std::move(longerPlacement);
            }
        }
        if (allocation)
            return Placement{static_cast<std::size_t>(&candidate - candidates.data()), std::move(*allocation), limit};
        retryAfterSwitchWait(job);
    }
    return std::nullopt;
}

bool Pass::tryStart(const Job& job, bool backfilled)
{
    ++m_testedCount;
    auto placement = findPlacement(job);
    if (placement)
        start(job, partitionsOf(job)[placement->candidate], std::move(placement->allocation), placement->limit,
              backfilled);
    return placement.has_value();
}

/// Each of these jobs costs a placement, so those that can't help are left out.
std::vector<const Job*> Pass::possibleVictims(const Demand& demand, const PartitionCandidate& candidate)
{
    const bool needsOnlyItsNodes = m_nodePlan != nullptr && demand.request->licences.empty();
    const auto hasPreemptMode = [&](const Job* other) {
        return preemptModeOver(*other, *candidate.partition, *candidate.terms, m_state) != PreemptMode::Off;
    };
    // The other components of a heterogeneous job share the victim's fate.
    const auto isPreemptable = [&](const Job& other) {
        const auto mode = preemptModeOver(other, *candidate.partition, *candidate.terms, m_state);
        if (isSuspendedBy(mode, other) && keepsGresOfWholeNodesFrom(*demand.request, other))
            return false;
        return mode != PreemptMode::Off && std::ranges::count(m_preempted, &other) == 0
               && (!other.isHetComponent()
                   || std::ranges::all_of(unfinishedComponentsOf(other, m_state), hasPreemptMode));
    };
    std::vector<const Job*> victims;
    for (const auto* ids : {&m_state.index.running, &m_state.index.suspended}) {
        for (const JobId id : *ids) {
            const auto& other = m_state.job(id);
            const bool holdsUsableNodes = other.allocation.resources.nodes.intersects(demand.usable);
            if ((!other.isRunning() && !other.waitsForTimeSlice) || (needsOnlyItsNodes && !holdsUsableNodes)
                || !isPreemptable(other))
                continue;
            if (const auto from = preemptibleFrom(other, m_state); from <= m_state.now)
                victims.push_back(&other);
            else if (holdsUsableNodes || !demand.request->licences.empty())
                requestPassAt(from);
        }
    }
    return victims;
}

void Pass::preempt(const Job& victim, PreemptMode mode)
{
    addPreemption(m_facts, victim, mode, m_state.now);
    ownBusy() -= victim.allocation.resources;
    m_busyLicences -= victim.allocation.resources.licences;
    const auto kept = keptAfterPreemption(victim, mode, *m_state.config);
    ownBusy() += kept;
    m_busyLicences += kept.licences;
    m_preempted.push_back(&victim);
    // A suspended victim keeps the nodes that the preemptor doesn't use. In later passes, narrowToSpan() keeps other
    // jobs off them.
    if (mode == PreemptMode::Suspend)
        m_heldBackNodes |= victim.allocation.resources.nodes;
}

bool Pass::tryPreempting(const Job& job)
{
    if (!preemptsForLicences(*m_state.config) && !freeLicencesFor(*job.request, m_busyLicences, *m_state.config))
        return false;
    for (const auto& candidate : partitionsOf(job)) {
        if (!mayPreempt(*candidate.partition, candidate.terms->qos, m_state)
            || isHeldBack(reservationTried(*job.request, *candidate.terms), candidate))
            continue;
        const auto preemptModeFor = [&](const Job& victim) {
            return preemptModeOver(victim, *candidate.partition, *candidate.terms, m_state);
        };
        const auto span = promisedSpan(m_state.now, job);
        auto demand = demandDuring(job, candidate, span);
        demand.usable -= m_heldBackNodes;
        auto preemptable = possibleVictims(demand, candidate);
        if (preemptable.empty())
            continue;
        for (const auto* other : preemptable)
            demand.unrebootableNodes |=
                preemptModeFor(*other) == PreemptMode::Suspend ? other->allocation.resources.nodes : Bitset();
        const auto tryPlacement = [&](const Resources& taken) {
            auto occupants = occupantFilter(job, candidate);
            if (!occupants)
                return place(demand, taken, span, job, candidate);
            auto narrowed = demand;
            occupants->ignoreOccupantsOutside(taken);
            occupants->applyTo(narrowed, {Time::min(), span.until});
            return place(narrowed, taken, span, job, candidate);
        };
        const auto keptBy = [&](const Job& victim) {
            return keptAfterPreemption(victim, preemptModeFor(victim), *m_state.config);
        };
        auto preemption = findPreemption(tryPlacement, keptBy, std::move(preemptable), busy(), m_state);
        if (!preemption) {
            retryAfterSwitchWait(job);
            continue;
        }
        const auto isInGraceTime = [&](const Job* victim) {
            return beginGraceTime(m_facts, *victim, preemptModeFor(*victim), m_state);
        };
        if (std::ranges::count_if(preemption->victims, isInGraceTime) > 0)
            return false;
        for (const auto* victim : preemption->victims)
            preempt(*victim, preemptModeFor(*victim));
        // The rest of this pass places jobs beside busy(), which lacks the victims.
        if (m_nodePlan != nullptr)
            std::exchange(m_nodePlan, nullptr)->undoHolds();
        countFreeNodes();
        requestPassAt(m_state.now + 1s);
        start(job, candidate, std::move(preemption->allocation),
              limitWithinDeadline(*job.request, candidate.terms->timeLimit, m_state.now), false);
        return true;
    }
    return false;
}

/// Returns the available front end with the fewest jobs.
std::string Pass::chooseFrontEnd(const JobRequest& request)
{
    const auto& names = m_state.config->frontEnds;
    if (m_jobsOnFrontEnds.empty()) {
        // The extra entry counts jobs on front ends that are no longer configured.
        m_jobsOnFrontEnds.resize(names.size() + 1);
        for (const JobId id : m_state.index.running)
            ++m_jobsOnFrontEnds[std::ranges::find(names, m_state.job(id).allocation.frontEnd) - names.begin()];
    }
    const auto chosenIndex =
        std::ranges::min(std::views::iota(std::size_t{0}, names.size()), {}, [&](std::size_t index) {
            return std::pair(!frontEndTakes(names[index], request, m_state), m_jobsOnFrontEnds[index]);
        });
    ++m_jobsOnFrontEnds[chosenIndex];
    return names[chosenIndex];
}

void Pass::occupy(const Resources& resources, Time until, int sign)
{
    const auto add = [&](auto& total, const auto& amount) { sign > 0 ? total += amount : total -= amount; };
    if (m_busy)
        add(*m_busy, resources);
    add(m_busyLicences, resources.licences);
    m_freeNodes -= sign * resources.nodeCount;
    m_failedFits.clear();
    if (m_nodePlan != nullptr)
        m_nodePlan->hold(resources, {Time::min(), until}, sign);
    if (!m_plan || (m_nodePlan != nullptr && resources.licences.empty()))
        return;
    const Resources licences{.licences = resources.licences};
    const auto claim = m_nodePlan == nullptr ? planClaimOf(resources) : Plan::Claim::of(licences);
    if (sign > 0)
        m_plan->hold(claim, {m_state.now, until});
    else
        m_plan->release(claim, {m_state.now, until});
}

void Pass::start(const Job& job, const PartitionCandidate& candidate, Allocation&& allocation, Seconds limit,
                 bool backfilled)
{
    limit = candidate.conditions->limits.allowedTimeLimit(limit, allocation);
    // Only a torus reads what is busy here, and on shared nodes a copy for each pass would be slow.
    m_boots.prepare(allocation, job, m_nodePlan != nullptr ? m_state.index.busy : busy(), m_facts);
    if (!m_state.config->frontEnds.empty())
        allocation.frontEnd = chooseFrontEnd(*job.request);
    const auto span = spanOfStart(allocation, *candidate.terms, limit);
    m_reservedShares.hold(job.id, reservationTried(*job.request, *candidate.terms), allocation.resources, span);
    occupy(allocation.resources, span.until, 1);
    if (m_occupants != nullptr)
        m_occupants->hold(job, *candidate.partition, allocation.resources, {Time::min(), span.until});
    m_started.push_back({&job, span.until, m_facts.size()});

    const auto billing = billingOf(*job.request, allocation.size, *candidate.partition, *m_state.config);
    auto& started = std::get<JobStarted>(
        m_facts.emplace_back(std::in_place_type<JobStarted>, job.id, std::move(allocation), backfilled));
    if (candidate.terms != &job.terms || limit != job.terms.timeLimit || billing != job.terms.billing) {
        auto& terms = started.terms.emplace(*candidate.terms);
        terms.timeLimit = limit;
        terms.billing = billing;
    }
    countInLimits(m_started.back(), 1);
    m_candidates.evaluateAgain();
}

} // namespace toroid
