// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/candidate_filter.h"

#include "cluster/front_ends.h"
#include "scheduler/plan/demand.h"

namespace toroid {

JobTerms termsIn(const JobTerms& terms, const PartitionOption& option)
{
    auto result = terms;
    result.candidatePartitions.clear();
    result.partition = option.partition;
    result.size = option.size;
    result.timeLimit = option.timeLimit;
    return result;
}

int tierOf(const Job& job, const ClusterState& state)
{
    const auto& options = job.terms.candidatePartitions;
    const auto* partition = state.findPartition(options.empty() ? job.terms.partition : options.front().partition);
    return partition != nullptr ? partition->priorityTier : 0;
}

CandidateFilter::CandidateFilter(const ClusterState& state)
    : m_state(state)
    , m_limits(state)
{
    // If all partitions have the same tier, the queue is in order already.
    if (std::ranges::adjacent_find(state.partitions, std::not_equal_to(), &Partition::priorityTier)
        == state.partitions.end())
        return;
    std::vector<std::pair<int, JobId>> tiers;
    tiers.reserve(state.index.queue.size());
    for (const JobId id : state.index.queue)
        tiers.emplace_back(tierOf(state.job(id), state), id);
    std::ranges::stable_sort(tiers, std::greater(), &std::pair<int, JobId>::first);
    std::ranges::transform(tiers, std::back_inserter(m_queueByTier), &std::pair<int, JobId>::second);
}

std::span<const JobId> CandidateFilter::queue() const
{
    return m_queueByTier.empty() ? m_state.index.queue : m_queueByTier;
}

const CandidateFilter::Evaluation& CandidateFilter::evaluate(const Job& job)
{
    if (std::exchange(m_evaluatedJob, &job) == &job)
        return m_evaluation;
    m_partitions.clear();
    m_evaluation.partitions = {};
    m_evaluation.obstacle.reset();
    m_evaluation.brokenLimit.clear();
    if (job.hold != Hold::None || job.deferredUntil || !job.dependencies.list.empty())
        return m_evaluation;
    m_evaluation.obstacle = blockingReason(job);
    if (m_evaluation.obstacle)
        return m_evaluation;

    if (job.terms.candidatePartitions.empty()) {
        addPartition(job, job.terms);
    } else {
        m_optionTerms.clear();
        for (const auto& option : job.terms.candidatePartitions)
            m_optionTerms.push_back(termsIn(job.terms, option));
        for (const auto& terms : m_optionTerms)
            addPartition(job, terms);
    }
    m_evaluation.partitions = m_partitions;
    return m_evaluation;
}

std::optional<WaitReason> CandidateFilter::blockingReason(const Job& job)
{
    if (job.arrayTask && job.arrayTask->throttle > 0
        && runningTasksOf(job.arrayTask->arrayId) >= job.arrayTask->throttle)
        return WaitReason::ArrayThrottle;
    if (job.request->reservation.empty())
        return std::nullopt;
    const auto* reservation = m_state.findReservation(job.request->reservation);
    if (reservation == nullptr)
        return WaitReason::ReservationDeleted;
    const bool isOpen = reservation->isActive(m_state.now) && reservation->admits(job.request->user, job.terms.account);
    return isOpen ? std::nullopt : std::optional(WaitReason::Reservation);
}

void CandidateFilter::addPartition(const Job& job, const JobTerms& terms)
{
    const auto* partition = m_state.findPartition(terms.partition);
    if (partition == nullptr || partition->state == PartitionState::Inactive) {
        m_evaluation.obstacle = WaitReason::PartitionInactive;
    } else if (partition->state == PartitionState::Down) {
        m_evaluation.obstacle = WaitReason::PartitionDown;
    } else if (const auto reason = brokenLimit(terms, *partition, *m_state.config)) {
        m_evaluation.obstacle = reason;
    } else if (lacksFrontEndFor(*job.request, m_state)) {
        m_evaluation.obstacle = WaitReason::FrontEndDown;
    } else if (auto limit = m_limits.check(*job.request, terms)) {
        m_evaluation.obstacle = WaitReason::Limit;
        m_evaluation.brokenLimit = std::move(limit->reason);
    } else {
        m_partitions.push_back({partition, &terms});
    }
}

int& CandidateFilter::runningTasksOf(JobId arrayId)
{
    if (!m_runningTasks) {
        auto& counts = m_runningTasks.emplace();
        for (const auto* list : {&m_state.index.running, &m_state.index.suspended}) {
            for (const JobId id : *list) {
                if (const auto& task = m_state.job(id).arrayTask)
                    ++counts[task->arrayId];
            }
        }
    }
    return (*m_runningTasks)[arrayId];
}

LimitedPlacement placeWithinLimits(const Demand& demand, const Resources& busy, const JobTerms& terms,
                                   const Hardware& hardware, const LimitCounter& limits)
{
    LimitedPlacement result{hardware.place(demand, busy)};
    for (int maxNodes = demand.maxNodes; result.allocation && limits.isEnforced();) {
        auto allocatedTerms = terms;
        allocatedTerms.size = result.allocation->size;
        result.brokenLimit = limits.check(*demand.request, allocatedTerms);
        if (!result.brokenLimit)
            break;
        const bool canShrink = allocatedTerms.size.nodes > demand.minNodes && allocatedTerms.size.nodes <= maxNodes;
        auto smallerDemand = demand;
        smallerDemand.maxNodes = maxNodes = allocatedTerms.size.nodes - 1;
        result.allocation = canShrink ? hardware.place(smallerDemand, busy) : std::nullopt;
    }
    return result;
}

void CandidateFilter::countStart(const Job& job, const JobTerms& terms, const JobSize& allocatedSize)
{
    if (m_limits.isEnforced())
        m_limits.add(*job.request, terms, allocatedSize);
    if (job.arrayTask && job.arrayTask->throttle > 0)
        ++runningTasksOf(job.arrayTask->arrayId);
}

} // namespace toroid
