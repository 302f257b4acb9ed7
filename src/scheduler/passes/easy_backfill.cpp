// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"
#include "scheduler/passes/shortcuts.h"

namespace toroid {
namespace {

/// Reuses the reasons and the planned start that the last pass left in the state, while they are still valid. That
/// skips tests whose outcome is known, and never changes a decision.
class LastPass {
public:
    LastPass(const Pass& pass, Trigger trigger)
        : m_pass(pass)
        , m_state(pass.state())
        // Limits, arrays, reservations, deadlines and other components can change why a job waits at any time, so the
        // old reasons are reused only without them.
        , m_reasonsAreValid(pass.hardware().usesCaches()
                            && (trigger == Trigger::JobSubmitted || trigger == Trigger::JobEnded)
                            && !m_state.config->accounting.enforceLimits && m_state.index.arrays.empty()
                            && m_state.reservations.empty() && m_state.index.withDeadline.empty()
                            && m_state.index.hetComponents.empty())
        , m_nothingIsFreed(m_reasonsAreValid && trigger == Trigger::JobSubmitted && pass.placementIsCacheable())
    {
    }

    /// Returns whether planning the first waiting job again would give the same promise. Jobs backfilled since then
    /// can't change its time, but may change its nodes.
    [[nodiscard]] bool promiseIsValid(const Job& firstJob, bool byCount) const
    {
        return m_nothingIsFreed && m_pass.startedCount() == 0 && firstJob.planned
               && firstJob.planned->time > m_state.now && firstJob.planned->resources.nodes.empty() == byCount
               && isPlacedExactly(firstJob.request->placement()) && (byCount || startedNothing());
    }

    /// Records that the promise hasn't changed, so a job that didn't fit beside it before still won't.
    void recordPromiseIsUnchanged()
    {
        m_hasNoMoreRoom = m_nothingIsFreed && m_pass.startedCount() == 0 && !m_pass.hardware().startCanMakeRoom();
    }

    /// Returns whether only the last job in the queue needs testing, because the older ones still can't fit. That is
    /// certain only if the hardware uses no heuristics.
    [[nodiscard]] bool onlyLastJobIsNew() const
    {
        return m_hasNoMoreRoom && !m_pass.hardware().usesHeuristics()
               && m_pass.queue().eligible().back()->reason == WaitReason::None;
    }

    [[nodiscard]] bool cannotBackfill(const QueueEntry& entry) const
    {
        return m_reasonsAreValid && entry.reason == WaitReason::Priority
               && (isTooLarge(entry)
                   || (m_hasNoMoreRoom && isPlacedExactly(m_state.job(entry.firstId()).request->placement())));
    }

    [[nodiscard]] bool isTooLarge(const QueueEntry& entry) const { return entry.nodes > m_pass.freeNodeCount(); }

private:
    /// Returns whether the last pass started no job. Every submission and every job end runs a pass, so it is enough
    /// that a submission or a job end came after the latest start.
    [[nodiscard]] bool startedNothing() const
    {
        const auto& index = m_state.index;
        auto lastPassTime = index.finished.empty() ? Time() : m_state.job(index.finished.back()).ended.value_or(Time());
        if (const auto queue = m_pass.queue().eligible(); queue.size() > 1 && queue.back()->reason == WaitReason::None)
            lastPassTime = std::max(lastPassTime, m_state.job(queue[queue.size() - 2]->firstId()).submitted);
        return std::ranges::all_of(index.running, [&](JobId id) { return m_state.job(id).started < lastPassTime; });
    }

    const Pass& m_pass;
    const ClusterState& m_state;
    bool m_reasonsAreValid;
    bool m_nothingIsFreed;
    bool m_hasNoMoreRoom = false;
};

/// Returns the components if this is the first of them in the queue, and they may start but can't now.
HetComponents startHetJobOrReturnIt(const Job& job, bool backfilled, Pass& pass)
{
    auto components = pass.isFirstComponentSeen(job) ? pass.candidateComponentsOf(job) : HetComponents();
    if (!components.empty() && pass.tryStartTogether(components, backfilled))
        components.clear();
    return components;
}

/// Tries the jobs behind the first waiting one, which is in the first of `entries`. `start` is null if it is promised
/// already.
void backfillBehind(const Job& firstJob, const PlannedStart* start, QueueEntries entries, Pass& pass,
                    const LastPass& lastPass)
{
    const auto* firstEntry = entries.front().get();
    if (lastPass.onlyLastJobIsNew())
        entries = entries.last(1);
    // The promise is added to the plan only when needed, because often no job is small enough to backfill.
    for (const auto& entry : entries) {
        for (const JobId id : entry.get() == firstEntry ? entry->idsFrom(firstJob.id + 1) : entry->ids()) {
            if (lastPass.cannotBackfill(*entry)) {
                pass.countAsTested();
                continue;
            }
            if (start != nullptr && (entry->isHetComponent || !lastPass.isTooLarge(*entry)))
                pass.promise(firstJob, *std::exchange(start, nullptr));
            if (entry->isHetComponent) {
                pass.recordWaiting(startHetJobOrReturnIt(pass.state().job(id), true, pass), {}, true);
            } else if (!pass.isCandidate(*entry, id)) {
                pass.countAsSkipped(1);
            } else if (!pass.tryStart(pass.state().job(id), true)) {
                pass.recordReason(*entry, {id, id + 1}, WaitReason::Priority);
                pass.recordNoPlannedStart(*entry, {id, id + 1});
            }
        }
    }
}

/// Plans the start of a job that couldn't start now, and records it with the job's reason.
std::optional<PlannedStart> planFirstJob(const Job& job, Pass& pass, LastPass& lastPass)
{
    const bool byCount = pass.canPlanByCount(job);
    pass.planByCount(byCount);
    auto start = lastPass.promiseIsValid(job, byCount) ? job.planned : pass.earliestStart(job, Time::max());
    pass.recordReason(job, reasonToWait(pass, job, start.has_value(), false));
    if (start != job.planned)
        pass.recordPlannedStart(job, start);
    else if (start)
        lastPass.recordPromiseIsUnchanged();
    return start;
}

/// Starts a heterogeneous job at the head of the queue, or else plans it. Returns whether it has made a promise.
bool startOrPromiseHetJob(const Job& job, Pass& pass)
{
    const auto components = startHetJobOrReturnIt(job, false, pass);
    if (components.empty())
        return false;
    pass.planByCount(false);
    const auto start = pass.earliestCommonStart(components, Time::max());
    pass.promise(components, start);
    pass.recordWaiting(components, start, false);
    return !start.empty();
}

} // namespace

void backfillEasy(Pass& pass, Trigger trigger)
{
    LastPass lastPass(pass, trigger);
    pass.countAsSkipped(pass.queue().countIneligibleAhead(nullptr));
    for (auto entries = pass.queue().eligible(); !entries.empty(); entries = entries.subspan(1)) {
        for (const JobId id : entries.front()->ids()) {
            if (entries.front()->isHetComponent) {
                if (!startOrPromiseHetJob(pass.state().job(id), pass))
                    continue;
                backfillBehind(pass.state().job(id), nullptr, entries, pass, lastPass);
                return;
            }
            if (!pass.isCandidate(*entries.front(), id)) {
                pass.countAsSkipped(1);
                continue;
            }
            const auto& job = pass.state().job(id);
            if (const auto start = pass.tryStart(job, false) ? std::nullopt : planFirstJob(job, pass, lastPass)) {
                backfillBehind(job, &*start, entries, pass, lastPass);
                return;
            }
        }
    }
}

} // namespace toroid
