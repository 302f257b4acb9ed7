// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/pass.h"

#include "scheduler/priority/preemption.h"

#include <ranges>

namespace toroid {

using namespace std::chrono_literals;

/// As Slurm does, plan on a job without a limit ending after a year. Even the shortest takes up its second.
Seconds Pass::plannedLength(Seconds limit, const JobTerms& terms)
{
    const auto length = limit + terms.overTime;
    return length >= unlimited ? std::chrono::days(365) : std::max(length, 1s);
}

Seconds Pass::lengthOf(const Job& job, const JobTerms& terms, Seconds limit) const
{
    return plannedLength(limit, terms) + m_hardware.longestOverhead(*job.request, terms.size);
}

/// A promise doesn't say which partition it is for, so it allows for the longest limit.
TimeSpan Pass::promisedSpan(Time start, const Job& job) const
{
    auto limit = job.terms.timeLimit;
    for (const auto& option : job.terms.options)
        limit = std::max(limit, option.timeLimit);
    return {start, start + lengthOf(job, job.terms, limit)};
}

Pass::Pass(const ClusterState& state, const Hardware& hardware)
    : m_state(state)
    , m_hardware(hardware)
    , m_candidates(state)
    , m_capacity(state.config->nodes.count() - state.index.unavailable.count())
    , m_busy(state.index.busy)
    , m_outage(state.outage())
    , m_boots(state, hardware)
    , m_power(state)
    , m_isSteady(state.config->modes.groups.empty() && !m_power.isLimited() && state.index.suspended.empty())
{
    countFreeNodes();
}

void Pass::countFreeNodes()
{
    const auto& unavailable = m_state.index.unavailable;
    m_freeNodes =
        m_capacity - m_busy.nodeCount + (unavailable.empty() ? 0 : (unavailable & m_busy.wholeNodes()).count());
}

bool Pass::isCandidate(const Job& job)
{
    const auto& verdict = m_candidates.judge(job);
    if (verdict.bids.empty() && verdict.obstacle) {
        const auto* awaited =
            verdict.obstacle == WaitReason::Reservation ? m_state.findReservation(job.request->reservation) : nullptr;
        const bool isAhead = awaited != nullptr && awaited->span.from > m_state.now;
        noteReason(job, *verdict.obstacle, verdict.obstacle == WaitReason::Limit ? verdict.brokenLimit : "");
        notePlan(job, isAhead ? std::optional(PlannedStart{awaited->span.from}) : std::nullopt);
    }
    return !verdict.bids.empty();
}

Demand Pass::availableDemand(const Job& job, const PartitionCandidate& bid) const
{
    auto demand = demandOf(*job.request, *bid.terms, *bid.partition, *m_state.config);
    demand.usable -= m_state.index.unavailable;
    demand.avoid(m_outage);
    demand.blocks = m_blocks ? m_blocks->blocks() : m_state.blocks;
    m_boots.describe(demand);
    return demand;
}

void Pass::narrowToSpan(Demand& demand, const Job& job, const PartitionCandidate& bid, TimeSpan span)
{
    const auto& request = *job.request;
    keepToReservations(demand, *bid.terms, span, m_state);
    demand.sparesBlocks = span.from <= m_state.now;
    m_boots.restrict(demand, job, span.from);
    // A job that is to resume gets its nodes back first, unless this one may preempt it too.
    for (const JobId id : m_state.index.suspended) {
        const auto& other = m_state.job(id);
        if (other.resumes && preemptModeOver(other, *bid.partition, bid.terms->qos, m_state) == PreemptMode::Off)
            demand.usable -= other.allocation.resources.nodes;
    }
    if (request.switches > 0) {
        const auto longest = m_state.config->scheduler.maxSwitchWait;
        const auto givesUp =
            job.eligibleSince.value_or(job.submitted) + std::min(request.switchWait.value_or(longest), longest);
        demand.mostSwitches = span.from < givesUp ? request.switches : 0;
        if (givesUp > m_state.now)
            reviewAt(givesUp);
    }
}

Demand Pass::demandDuring(const Job& job, const PartitionCandidate& bid, TimeSpan span)
{
    auto demand = availableDemand(job, bid);
    narrowToSpan(demand, job, bid, span);
    return demand;
}

/// Among fixed blocks, those that overlap one with jobs in it are out of reach, so there the shares always matter.
Plan::Shares Pass::sharesFor(const Demand& demand) const
{
    const auto& torus = m_state.config->torus;
    const bool needsWhole =
        torus ? torus->layout == LayoutMode::Dynamic && demand.computeNodes >= torus->computeNodesPerMidplane
              : demand.use.takesWholeNodes();
    return needsWhole ? Plan::Shares::TakeWholeNodes : Plan::Shares::Listed;
}

std::optional<Allocation> Pass::place(const Demand& demand, const Resources& taken, TimeSpan span, const Job& job,
                                      const PartitionCandidate& bid)
{
    if (!licencesAreFree(job.request->licences, taken.licences, *m_state.config))
        return std::nullopt;
    const auto placer = [&](const Demand& tried) {
        auto [allocation, limit] = placeWithinLimits(tried, taken, *bid.terms, m_hardware, m_candidates.limits());
        if (limit)
            m_brokenLimits[job.id] = std::move(limit->reason);
        return std::move(allocation);
    };
    if (!m_state.power)
        return placer(demand);
    return m_power.place(demand, m_power.unreserved(*job.request, span) - taken.watts, placer);
}

/// A job that needs no boot fits gaps that are too short for one.
std::optional<Allocation> Pass::placeNow(const Job& job, const PartitionCandidate& bid, Seconds limit)
{
    const bool mayWait = mayWaitForBoot(*job.request, *m_state.config);
    if (mayWait && m_state.config->modes.isAware) {
        if (auto ready = placeFor(job, bid, plannedLength(limit, *bid.terms), false))
            return ready;
    }
    return placeFor(job, bid, lengthOf(job, *bid.terms, limit), mayWait);
}

/// To Slurm, a promise takes all of the time slice in which it begins.
TimeSpan Pass::toEndOfSlice(TimeSpan span) const
{
    return {span.from, m_resolution > 1s ? roundedUp(span.until + 1s, m_resolution, m_state.origin) : span.until};
}

std::optional<Allocation> Pass::placeFor(const Job& job, const PartitionCandidate& bid, Seconds length, bool mayWait)
{
    const TimeSpan span{m_state.now, m_state.now + length};
    const auto slices = toEndOfSlice(span);
    if (m_plan && !m_plan->staysWithin(m_capacity - bid.terms->size.nodes, slices))
        return std::nullopt;
    auto* setbacks = m_plan ? setbacksOf(job, bid) : nullptr;
    if (setbacks != nullptr && (!setbacks->mayStartNow(length) || setbacks->earliestFor(length) > m_state.now))
        return std::nullopt;
    auto demand = availableDemand(job, bid);
    demand.mayWait = mayWait;
    demand.mayReboot = demand.mayReboot && mayWait;
    narrowToSpan(demand, job, bid, span);
    demand.usable -= m_setAside;
    auto taken = m_plan ? m_plan->takenDuring(slices, sharesFor(demand)) : Resources();
    // A job with a range of sizes must not grow into nodes that are promised by number.
    if (m_hardware.torus() == nullptr)
        demand.maxNodes = std::min(demand.maxNodes, m_capacity - taken.nodeCount);
    taken.raiseToMax(m_busy);
    auto allocation = place(demand, taken, span, job, bid);
    if (setbacks != nullptr && !allocation && !m_brokenLimits.contains(job.id))
        setbacks->noteNotNow(length);
    return allocation;
}

bool Pass::tryStart(const Job& job, bool backfilled)
{
    ++m_testedCount;
    for (const auto& bid : bidsOf(job)) {
        if (bid.terms->size.nodes > m_freeNodes || isHeldBack(job, bid))
            continue;
        auto limit = bid.terms->timeLimit;
        auto allocation = placeNow(job, bid, limit);
        if (const auto least = job.request->minTime; !allocation && least && *least < limit) {
            // The longest limit that fits, to the minute.
            auto tooLong = std::exchange(limit, *least);
            allocation = placeNow(job, bid, limit);
            while (allocation && tooLong - limit >= 2min) {
                const Seconds middle = limit + std::chrono::floor<std::chrono::minutes>((tooLong - limit) / 2);
                auto longer = placeNow(job, bid, middle);
                (longer ? limit : tooLong) = middle;
                if (longer)
                    allocation = std::move(longer);
            }
        }
        if (allocation) {
            start(job, bid, std::move(*allocation), limit, backfilled);
            return true;
        }
    }
    return false;
}

bool Pass::tryPreempting(const Job& job)
{
    if (m_state.config->preemptType == PreemptType::None)
        return false;
    for (const auto& bid : bidsOf(job)) {
        const auto modeOver = [&](const Job& victim) {
            return preemptModeOver(victim, *bid.partition, bid.terms->qos, m_state);
        };
        std::vector<const Job*> candidates;
        for (const JobId id : m_state.index.running) {
            if (const auto& other = m_state.job(id);
                modeOver(other) != PreemptMode::Off && std::ranges::count(m_preempted, &other) == 0)
                candidates.push_back(&other);
        }
        if (candidates.empty() || isHeldBack(job, bid))
            continue;
        const auto span = promisedSpan(m_state.now, job);
        auto demand = demandDuring(job, bid, span);
        demand.usable -= m_setAside;
        for (const auto* candidate : candidates)
            demand.pinned |=
                modeOver(*candidate) == PreemptMode::Suspend ? candidate->allocation.resources.nodes : Bitset();
        const auto placeBeside = [&](const Resources& busy) { return place(demand, busy, span, job, bid); };
        auto preemption = makeRoom(placeBeside, std::move(candidates), m_busy, m_state);
        if (!preemption)
            continue;
        for (const auto* victim : preemption->victims) {
            addPreemption(m_facts, *victim, modeOver(*victim), m_state.now);
            m_busy -= victim->allocation.resources;
            m_preempted.push_back(victim);
            // What it leaves unused is kept for it, as demandDuring() will from the next pass on.
            if (modeOver(*victim) == PreemptMode::Suspend)
                m_setAside |= victim->allocation.resources.nodes;
        }
        countFreeNodes();
        reviewAt(m_state.now + 1s);
        start(job, bid, std::move(preemption->allocation), bid.terms->timeLimit, false);
        return true;
    }
    return false;
}

/// The one with the fewest jobs.
std::string Pass::chooseFrontEnd()
{
    const auto& names = m_state.config->frontEnds;
    if (m_jobsOnFrontEnds.empty()) {
        // One more, for jobs on front ends that have gone.
        m_jobsOnFrontEnds.resize(names.size() + 1);
        for (const JobId id : m_state.index.running)
            ++m_jobsOnFrontEnds[std::ranges::find(names, m_state.job(id).allocation.frontEnd) - names.begin()];
    }
    const auto chosen = std::ranges::min(std::views::iota(std::size_t{0}, names.size()), {}, [&](std::size_t index) {
        return std::pair(!m_state.statusOfFrontEnd(names[index]).takesJobs(), m_jobsOnFrontEnds[index]);
    });
    ++m_jobsOnFrontEnds[chosen];
    return names[chosen];
}

void Pass::start(const Job& job, const PartitionCandidate& bid, Allocation&& allocation, Seconds limit, bool backfilled)
{
    if (const auto* torus = m_hardware.torus())
        (m_blocks ? *m_blocks : m_blocks.emplace(m_state, *torus, m_facts)).prepare(allocation, *job.request, m_busy);
    else
        m_boots.prepare(allocation, job, m_facts);
    if (!m_state.config->frontEnds.empty())
        allocation.frontEnd = chooseFrontEnd();
    const auto overhead = allocation.overhead.before + allocation.overhead.after;
    const TimeSpan span{m_state.now, m_state.now + plannedLength(limit, *bid.terms) + overhead};
    allocation.resources.licences = job.request->licences;
    m_busy += allocation.resources;
    m_freeNodes -= allocation.resources.nodeCount;
    m_started.emplace_back(span.until, m_facts.size());
    m_setbacks.forget();
    if (m_plan)
        m_plan->hold(asPlanned(allocation.resources), span);

    const auto billing = billingOf(*job.request, allocation.size, *bid.partition, *m_state.config);
    auto& started = std::get<JobStarted>(
        m_facts.emplace_back(std::in_place_type<JobStarted>, job.id, std::move(allocation), backfilled));
    if (bid.terms != &job.terms || limit != job.terms.timeLimit || billing != job.terms.billing) {
        auto& terms = started.terms.emplace(*bid.terms);
        terms.timeLimit = limit;
        terms.billing = billing;
    }
    m_candidates.noteStart(job, started.terms ? *started.terms : job.terms, started.allocation.size);
}

/// For a job that would find its nodes once running jobs end.
WaitReason Pass::shortageOf(const Job& job, const Demand& demand, TimeSpan span)
{
    if (!m_power.isLimited())
        return WaitReason::Resources;
    const auto fits = [&](const Resources& busy, std::int64_t watts) {
        return m_power
            .place(demand, watts - busy.watts, [&](const Demand& tried) { return m_hardware.place(tried, busy); })
            .has_value();
    };
    const auto unreserved = m_power.unreserved(*job.request, span);
    if (!fits({}, unreserved))
        return fits({}, m_power.whole()) ? WaitReason::PowerReserved : WaitReason::PowerNotAvailable;
    if (!m_hardware.place(demand, m_busy) || fits(m_busy, unreserved))
        return WaitReason::Resources;
    m_waitingForWatts.insert(job.id);
    return fits(m_busy, m_power.whole()) ? WaitReason::PowerReserved : WaitReason::PowerNotAvailable;
}

WaitReason Pass::obstacleTo(const Job& job)
{
    if (!licencesAreFree(job.request->licences, m_busy.licences, *m_state.config))
        return WaitReason::Licences;
    if (m_brokenLimits.contains(job.id))
        return WaitReason::Limit;
    const auto span = promisedSpan(m_state.now, job);
    auto obstacle = WaitReason::BadConstraints;
    for (const auto& bid : bidsOf(job)) {
        const auto available = availableDemand(job, bid);
        auto unreserved = available;
        keepToReservations(unreserved, *bid.terms, span, m_state);
        if (m_hardware.place(unreserved, {}))
            return shortageOf(job, unreserved, span);

        if (job.request->reservation.empty() && m_hardware.place(available, {})) {
            const bool maintenance = std::ranges::any_of(m_state.reservations, [&](const Reservation& reservation) {
                return reservation.flags.maintenance && reservation.overlaps(span)
                       && reservation.nodes.intersects(available.usable);
            });
            obstacle = maintenance ? WaitReason::ReservedForMaintenance : WaitReason::ReservedForOthers;
        } else if (obstacle == WaitReason::BadConstraints
                   && m_hardware.place(demandOf(*job.request, *bid.terms, *bid.partition, *m_state.config), {})) {
            obstacle = WaitReason::NodesUnavailable;
        }
    }
    return obstacle;
}

void Pass::holdBackFor(const Job& job)
{
    for (const auto& bid : bidsOf(job)) {
        auto demand = demandOf(*job.request, *bid.terms, *bid.partition, *m_state.config);
        if (demand.required.count() >= demand.minNodes) {
            m_setAside |= demand.required;
        } else if (!isHeldBack(job, bid)) {
            demand.usable = bid.partition->nodes;
            keepToReservations(demand, *bid.terms, {m_state.now, m_state.now + 1s}, m_state);
            m_setAside |= demand.usable - midplanesTouchedBy(demand.barredComputeNodes);
            m_heldBack.emplace_back(bid.partition, job.request->reservation);
        }
    }
}

bool Pass::isHeldBack(const Job& job, const PartitionCandidate& bid) const
{
    return std::ranges::count(m_heldBack, std::pair(bid.partition, std::string_view(job.request->reservation))) > 0;
}

bool Pass::isHeldBack(const Job& job)
{
    return std::ranges::all_of(bidsOf(job), [&](const PartitionCandidate& bid) { return isHeldBack(job, bid); });
}

bool Pass::allAreHeldBack() const
{
    return m_state.reservations.empty() && m_heldBack.size() == m_state.partitions.size();
}

void Pass::noteReason(const Job& job, WaitReason reason, const std::string& brokenLimit)
{
    const auto& limit = reason == WaitReason::Limit && brokenLimit.empty() ? m_brokenLimits[job.id] : brokenLimit;
    if (job.reason != reason || job.brokenLimit != limit)
        m_facts.emplace_back(JobWaiting{job.id, reason, limit});
}

void Pass::notePlan(const Job& job, const std::optional<PlannedStart>& start)
{
    if (job.planned != start)
        m_facts.emplace_back(JobPlanned{job.id, start});
}

} // namespace toroid
