// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/candidate_filter.h"

#include "cluster/front_ends.h"
#include "cluster/job_reservations.h"
#include "scheduler/plan/demand.h"

namespace toroid {
namespace {

constexpr std::string_view usageThresholdReason = "QOSUsageThreshold";

std::optional<Allocation> placeWithinNodeLimits(Demand demand, const Resources& busy, const Hardware& hardware,
                                                int maxNodes, Bitset countedNodes)
{
    demand.maxNodes = std::min(demand.maxNodes, std::max(maxNodes, demand.minNodes));
    demand.countedNodes = std::move(countedNodes);
    return hardware.place(demand, busy);
}

} // namespace

CandidateFilter::CandidateFilter(const ClusterState& state, const Hardware& hardware, const WaitingQueue& queue,
                                 LimitCounter& limits)
    : m_state(state)
    , m_hardware(hardware)
    , m_queue(queue)
    , m_limits(limits)
{
}

const CandidateFilter::Evaluation& CandidateFilter::evaluate(const QueueEntry& entry)
{
    if (std::exchange(m_isEvaluationCurrent, true) && m_evaluatedEntry == &entry)
        return m_evaluation;
    if (!entry.conditions)
        entry.conditions = conditionsOf(m_state.job(entry.firstId()));
    auto& conditions = *entry.conditions;
    m_evaluatedEntry = &entry;
    m_evaluatedJob = nullptr;
    m_evaluation.partitions.resize(0);
    m_evaluation.obstacle = WaitReason::None;
    m_evaluation.brokenLimit = {};
    if (conditions.throttle > 0 && m_limits.runningTasksOf(entry.position.userFacingId) >= conditions.throttle)
        m_evaluation.obstacle = WaitReason::ArrayThrottle;
    else if (!conditions.reservation.empty())
        m_evaluation.obstacle = reservationObstacle(m_state.job(entry.firstId()));
    if (m_evaluation.obstacle != WaitReason::None)
        return m_evaluation;

    for (auto& inPartition : conditions.partitions) {
        if (inPartition.obstacle) {
            m_evaluation.obstacle = *inPartition.obstacle;
            m_evaluation.brokenLimit = inPartition.obstacle == WaitReason::Limit ? usageThresholdReason : "";
        } else if (const auto* limit = inPartition.limits.reasonToWait()) {
            m_evaluation.obstacle = WaitReason::Limit;
            m_evaluation.brokenLimit = *firstBrokenLimit(entry, inPartition, limit);
        } else {
            m_evaluation.partitions.push_back({inPartition.partition, nullptr, &inPartition});
        }
    }
    return m_evaluation;
}

/// The request decides whether a job waits for a limit. Slurm names the first that it would break with what it gets.
const std::string* CandidateFilter::firstBrokenLimit(const QueueEntry& entry, StartConditions::InPartition& conditions,
                                                     const std::string* limit) const
{
    if (!conditions.limits.hasSeveralTresLimits())
        return limit;
    if (!conditions.limitsWhenPlaced) {
        const auto& job = m_state.job(entry.firstId());
        const auto& options = job.terms.candidatePartitions;
        const auto terms = options.empty()
                               ? job.terms
                               : termsIn(job.terms, options[&conditions - entry.conditions->partitions.data()]);
        const auto demand = demandOf(*job.request, terms, *conditions.partition, *m_state.config);
        const auto size = sizeWhenIdle(demand, m_hardware, conditions.limits.maxNodes());
        conditions.limitsWhenPlaced =
            std::make_unique<JobLimits>(conditions.limits.withSize(size.value_or(terms.size)));
    }
    const auto* first = conditions.limitsWhenPlaced->reasonToWait();
    return first != nullptr ? first : limit;
}

std::span<const PartitionCandidate> CandidateFilter::partitionsOf(const Job& job)
{
    if (m_evaluatedJob == &job)
        return m_evaluation.partitions;
    if (!isEligible(job))
        return {};
    const bool isInLastEntry =
        m_evaluatedEntry != nullptr && m_evaluatedEntry->firstId() <= job.id && job.id < m_evaluatedEntry->endId;
    const auto& entry = isInLastEntry ? *m_evaluatedEntry : m_queue.entryOf(job);
    evaluate(entry);
    m_evaluatedJob = &job;

    const auto& options = job.terms.candidatePartitions;
    m_optionTerms.clear();
    for (const auto& option : options)
        m_optionTerms.push_back(termsIn(job.terms, option));
    for (auto& candidate : m_evaluation.partitions)
        candidate.terms =
            options.empty() ? &job.terms : &m_optionTerms[candidate.conditions - entry.conditions->partitions.data()];
    return m_evaluation.partitions;
}

std::shared_ptr<StartConditions> CandidateFilter::conditionsOf(const Job& job) const
{
    auto conditions = std::make_shared<StartConditions>();
    conditions->throttle = job.arrayTask ? job.arrayTask->throttle : 0;
    conditions->reservation = job.request->reservation;
    conditions->request = job.request;
    conditions->partitionNames = job.terms.partition;
    if (job.terms.candidatePartitions.empty())
        conditions->partitions.push_back(conditionsIn(job.terms, *job.request));
    for (const auto& option : job.terms.candidatePartitions)
        conditions->partitions.push_back(conditionsIn(termsIn(job.terms, option), *job.request));
    return conditions;
}

StartConditions::InPartition CandidateFilter::conditionsIn(const JobTerms& terms, const JobRequest& request) const
{
    const auto* partition = m_state.findPartition(terms.partition);
    if (partition == nullptr || partition->state == PartitionState::Inactive)
        return {partition, WaitReason::PartitionInactive};
    if (partition->state == PartitionState::Down)
        return {partition, WaitReason::PartitionDown};
    if (const auto reason = brokenLimit(terms, *partition, *m_state.config))
        return {partition, reason};
    if (terms.isBelowUsageThreshold && usageThresholdOf(terms, *m_state.config))
        return {partition, WaitReason::Limit};
    if (lacksFrontEndFor(request, m_state))
        return {partition, WaitReason::FrontEndDown};
    return {partition, std::nullopt, m_limits.limitsOf(request, terms)};
}

WaitReason CandidateFilter::reservationObstacle(const Job& job) const
{
    const auto reservations = reservationsNamedBy(*job.request, m_state);
    if (reservations.empty())
        return WaitReason::ReservationDeleted;
    const bool isOpen = std::ranges::any_of(reservations, [&](const Reservation* reservation) {
        return isOpenTo(*reservation, *job.request, job.terms, m_state);
    });
    return isOpen ? WaitReason::None : WaitReason::Reservation;
}

std::optional<JobSize> sizeWhenIdle(const Demand& demand, const Hardware& hardware, int maxNodes)
{
    auto allocation = hardware.place(demand, {});
    if (allocation && allocation->size.computeNodes > maxNodes) {
        if (auto smaller = placeWithinNodeLimits(demand, {}, hardware, maxNodes, {}))
            allocation = std::move(smaller);
    }
    return allocation ? std::optional(std::move(allocation->size)) : std::nullopt;
}

LimitedPlacement placeWithinLimits(const Demand& demand, const Resources& busy, const Hardware& hardware,
                                   const JobLimits& limits)
{
    LimitedPlacement result{limits.limitsNodes()
                                ? placeWithinNodeLimits(demand, busy, hardware, limits.maxNodes(),
                                                        demand.startsNow ? limits.countedNodes() : Bitset())
                                : hardware.place(demand, busy)};
    if (result.allocation)
        result.brokenLimit = limits.check(*result.allocation);
    if (result.brokenLimit)
        result.allocation.reset();
    return result;
}

} // namespace toroid
