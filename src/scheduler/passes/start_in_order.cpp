// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

#include "scheduler/passes/job_counter.h"
#include "scheduler/passes/planning_rules.h"

namespace toroid {
namespace {

/// Gives new jobs a wait reason when a pass stops early. They are at the end of the queue, which that pass doesn't
/// reach.
void setReasonOfNewJobs(Pass& pass, QueueEntries unvisitedEntries, JobId firstUnvisited)
{
    auto firstNew = unvisitedEntries.size();
    while (firstNew > 0 && unvisitedEntries[firstNew - 1]->reason == WaitReason::None
           && !pass.queue().hasIneligibleBehind(*unvisitedEntries[firstNew - 1]))
        --firstNew;
    for (const auto& entry : unvisitedEntries.subspan(firstNew)) {
        const auto ids = entry == unvisitedEntries.front() ? entry->idsFrom(firstUnvisited) : entry->ids();
        if (entry->isHetComponent) {
            if (const auto& job = pass.state().job(ids.front()); pass.isFirstComponentSeen(job))
                pass.recordWaiting(pass.candidateComponentsOf(job), {}, true);
        } else if (pass.areCandidates(*entry, ids)) {
            pass.recordReason(*entry, ids, WaitReason::Priority);
        }
    }
}

/// Remembers the task of an array that a pass last left waiting. Later tasks of that array with the same request can't
/// start either, and must not use up the pass's depth.
class WaitingTask {
public:
    void remember(const QueueEntry& entry, JobId id, WaitReason reason, Pass& pass)
    {
        m_task = entry.isArray() ? &pass.state().job(id) : nullptr;
        if (m_task == nullptr)
            return;
        m_entry = &entry;
        m_startedCount = pass.startedCount();
        m_reason = pass.isHeldBack(entry) ? WaitReason::Priority : reason;
        m_brokenLimit = m_reason == WaitReason::Limit ? pass.brokenLimitOf(*m_task) : "";
    }

    /// Returns true, and records the same wait reason, if the entry's tasks are like the remembered one and no job has
    /// started since.
    bool rulesOut(const QueueEntry& entry, JobIdRange ids, Pass& pass) const
    {
        if (m_task == nullptr || !entry.isArray() || pass.startedCount() != m_startedCount
            || (&entry != m_entry && !areAlike(*m_task, pass.state().job(ids.front()))))
            return false;
        pass.recordReason(entry, ids, m_reason, m_brokenLimit);
        return true;
    }

private:
    /// A task may have been changed, held or requeued on its own.
    static bool areAlike(const Job& first, const Job& later)
    {
        return first.arrayTask && later.arrayTask && later.arrayTask->arrayId == first.arrayTask->arrayId
               && later.restarts == 0 && later.eligibleSince == first.eligibleSince && later.terms == first.terms
               && (later.request == first.request
                   || (later.request->placement() == first.request->placement()
                       && later.request->reservation == first.request->reservation
                       && later.request->minTime == first.request->minTime
                       && later.request->deadline == first.request->deadline));
    }

    const Job* m_task = nullptr;
    const QueueEntry* m_entry = nullptr;
    int m_startedCount = 0;
    WaitReason m_reason = WaitReason::None;
    std::string m_brokenLimit;
};

/// Tries jobs in queue order; see startInOrder().
class InOrderStarter {
public:
    InOrderStarter(Pass& pass, PassLimits limits, bool reviewAll)
        : m_pass(pass)
        , m_limits(limits)
        , m_reviewAll(reviewAll)
        , m_perPartition(limits.depthPerPartition)
    {
    }

    bool run()
    {
        const auto entries = m_pass.queue().eligible();
        for (auto remaining = entries; !remaining.empty(); remaining = remaining.subspan(1)) {
            const auto& entry = *remaining.front();
            for (const JobId id : entry.ids()) {
                if (isLimitReached() || (!m_reviewAll && m_pass.allAreHeldBack())) {
                    setReasonOfNewJobs(m_pass, remaining, id);
                    return isLimitReached() || m_isCutShort;
                }
                const auto ids = entry.idsFrom(id);
                if (entry.isHetComponent) {
                    testHetJob(m_pass.state().job(id));
                    break;
                }
                if (m_waitingTask.rulesOut(entry, ids, m_pass))
                    break;
                if (!m_pass.areCandidates(entry, ids)) {
                    m_pass.holdBackIfAtAssociationLimit(entry, m_pass.state().job(id));
                    break;
                }
                test(entry, id);
            }
        }
        return m_isCutShort || (isLimitReached() && m_pass.queue().hasIneligibleBehind(*entries.back()));
    }

private:
    [[nodiscard]] bool isLimitReached() const { return m_limits.reached(m_testedCount, m_pass.startedCount()); }

    void test(const QueueEntry& entry, JobId id)
    {
        ++m_testedCount;
        const auto& partitionNames = entry.conditions->partitionNames;
        const bool isHeldBack = m_pass.isHeldBack(entry);
        const bool isTooDeep = !isHeldBack && m_perPartition.isUsedUp(partitionNames);
        m_perPartition.count(partitionNames);
        m_isCutShort = m_isCutShort || isTooDeep;
        if (isHeldBack || isTooDeep) {
            m_pass.recordReason(entry, {id, id + 1}, WaitReason::Priority);
            m_waitingTask.remember(entry, id, WaitReason::Priority, m_pass);
            return;
        }
        const auto& job = m_pass.state().job(id);
        if (m_pass.tryStart(job, false) || m_pass.tryPreempting(job))
            return;
        const auto obstacle = m_pass.waitReasonFor(job);
        m_pass.recordReason(job, obstacle);
        if ((obstacle == WaitReason::Resources || m_pass.waitsForWatts(job)) && mayHoldBack(entry, job))
            m_pass.holdBackFor(job);
        m_pass.holdBackIfAtAssociationLimit(entry, job);
        m_waitingTask.remember(entry, id, obstacle, m_pass);
    }

    [[nodiscard]] bool mayHoldBack(const QueueEntry& entry, const Job& job) const
    {
        const auto& state = m_pass.state();
        return state.config->scheduler.policy != Policy::Slurm
               || (oldEnoughToPlanAt(job, state) <= state.now && hasPriorityToPlan(entry, job, state));
    }

    /// As in Slurm, a heterogeneous job is left to backfill if there is one, and holds back its partitions meanwhile.
    void testHetJob(const Job& job)
    {
        const auto components = m_pass.isFirstComponentSeen(job) ? m_pass.candidateComponentsOf(job) : HetComponents();
        if (components.empty())
            return;
        ++m_testedCount;
        const auto& queue = m_pass.queue();
        if (const auto& config = m_pass.state().config->scheduler; config.policy != Policy::Slurm || !config.backfill) {
            const bool isHeldBack = std::ranges::any_of(
                components, [&](const Job* component) { return m_pass.isHeldBack(queue.entryOf(*component)); });
            if (!isHeldBack && m_pass.tryStartTogether(components, false))
                return;
            m_pass.recordWaiting(components, {}, isHeldBack);
        }
        const auto waitsForResources = [&](const Job* component) {
            return m_pass.waitReasonFor(*component) == WaitReason::Resources;
        };
        if (!std::ranges::all_of(components, waitsForResources))
            return;
        for (const auto* component : components) {
            if (mayHoldBack(queue.entryOf(*component), *component))
                m_pass.holdBackFor(*component);
        }
    }

    Pass& m_pass;
    PassLimits m_limits;
    bool m_reviewAll;
    JobCounter m_perPartition;
    WaitingTask m_waitingTask;
    int m_testedCount = 0;
    bool m_isCutShort = false;
};

} // namespace

bool startInOrder(Pass& pass, PassLimits limits, bool reviewAll)
{
    return InOrderStarter(pass, limits, reviewAll).run();
}

} // namespace toroid
