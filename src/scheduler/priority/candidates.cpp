// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/candidates.h"

#include "scheduler/plan/demand.h"

namespace toroid {

JobTerms termsIn(const JobTerms& terms, const PartitionOption& option)
{
    auto result = terms;
    result.options.clear();
    result.partition = option.partition;
    result.size = option.size;
    result.timeLimit = option.timeLimit;
    return result;
}

Candidates::Candidates(const ClusterState& state)
    : m_state(state)
    , m_limits(state)
{
    if (std::ranges::adjacent_find(state.partitions, std::not_equal_to(), &Partition::priorityTier)
        == state.partitions.end())
        return;
    std::vector<std::pair<int, JobId>> tiers;
    for (const JobId id : state.index.queue) {
        const auto& terms = state.job(id).terms;
        const auto* partition =
            state.findPartition(terms.options.empty() ? terms.partition : terms.options.front().partition);
        tiers.emplace_back(partition != nullptr ? partition->priorityTier : 0, id);
    }
    std::ranges::stable_sort(tiers, std::greater(), &std::pair<int, JobId>::first);
    std::ranges::transform(tiers, std::back_inserter(m_queueByTier), &std::pair<int, JobId>::second);
}

std::span<const JobId> Candidates::queue() const
{
    return m_queueByTier.empty() ? m_state.index.queue : m_queueByTier;
}

const Candidates::Verdict& Candidates::judge(const Job& job)
{
    if (std::exchange(m_judged, &job) == &job)
        return m_verdict;
    m_bids.clear();
    m_verdict.bids = {};
    m_verdict.obstacle.reset();
    m_verdict.brokenLimit.clear();
    if (job.hold != Hold::None || job.deferredUntil || !job.dependencies.list.empty())
        return m_verdict;
    m_verdict.obstacle = obstacleTo(job);
    if (m_verdict.obstacle)
        return m_verdict;

    if (job.terms.options.empty()) {
        addBid(job, job.terms);
    } else {
        m_optionTerms.clear();
        for (const auto& option : job.terms.options)
            m_optionTerms.push_back(termsIn(job.terms, option));
        for (const auto& terms : m_optionTerms)
            addBid(job, terms);
    }
    m_verdict.bids = m_bids;
    return m_verdict;
}

std::optional<WaitReason> Candidates::obstacleTo(const Job& job)
{
    if (job.task && job.task->throttle > 0 && runningTasksOf(job.task->arrayId) >= job.task->throttle)
        return WaitReason::ArrayThrottle;
    if (job.request->reservation.empty())
        return std::nullopt;
    const auto* reservation = m_state.findReservation(job.request->reservation);
    if (reservation == nullptr)
        return WaitReason::ReservationDeleted;
    const bool isOpen = reservation->isActive(m_state.now) && reservation->admits(job.request->user, job.terms.account);
    return isOpen ? std::nullopt : std::optional(WaitReason::Reservation);
}

void Candidates::addBid(const Job& job, const JobTerms& terms)
{
    const auto* partition = m_state.findPartition(terms.partition);
    if (partition == nullptr || partition->state == PartitionState::Inactive) {
        m_verdict.obstacle = WaitReason::PartitionInactive;
    } else if (partition->state == PartitionState::Down) {
        m_verdict.obstacle = WaitReason::PartitionDown;
    } else if (const auto reason = brokenLimit(terms, *partition, *m_state.config)) {
        m_verdict.obstacle = reason;
    } else if (m_state.lacksFrontEnd()) {
        m_verdict.obstacle = WaitReason::FrontEndDown;
    } else if (auto limit = m_limits.check(*job.request, terms)) {
        m_verdict.obstacle = WaitReason::Limit;
        m_verdict.brokenLimit = std::move(limit->reason);
    } else {
        m_bids.push_back({partition, &terms});
    }
}

int& Candidates::runningTasksOf(JobId arrayId)
{
    if (!m_runningTasks) {
        auto& counts = m_runningTasks.emplace();
        for (const auto* list : {&m_state.index.running, &m_state.index.suspended}) {
            for (const JobId id : *list) {
                if (const auto& task = m_state.job(id).task)
                    ++counts[task->arrayId];
            }
        }
    }
    return (*m_runningTasks)[arrayId];
}

LimitedPlacement placeWithinLimits(const Demand& demand, const Resources& busy, const JobTerms& terms,
                                   const Hardware& hardware, const LimitTally& limits)
{
    LimitedPlacement result{hardware.place(demand, busy)};
    for (int mostNodes = demand.maxNodes; result.allocation && limits.isEnforced();) {
        auto given = terms;
        given.size = result.allocation->size;
        result.brokenLimit = limits.check(*demand.request, given);
        if (!result.brokenLimit)
            break;
        const bool canShrink = given.size.nodes > demand.minNodes && given.size.nodes <= mostNodes;
        auto smaller = demand;
        smaller.maxNodes = mostNodes = given.size.nodes - 1;
        result.allocation = canShrink ? hardware.place(smaller, busy) : std::nullopt;
    }
    return result;
}

void Candidates::noteStart(const Job& job, const JobTerms& terms, const JobSize& given)
{
    if (m_limits.isEnforced()) {
        auto counted = terms;
        counted.size = given;
        m_limits.add(*job.request, counted);
    }
    if (job.task && job.task->throttle > 0)
        ++runningTasksOf(job.task->arrayId);
}

} // namespace toroid
