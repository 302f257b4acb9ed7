// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

namespace toroid {
namespace {

/// What the last pass has left in the state, as far as it still holds. It spares tests whose outcome is known, and
/// changes no decision.
class LastPass {
public:
    LastPass(const Pass& pass, Trigger trigger)
        : m_pass(pass)
        , m_state(pass.state())
        // With any of the three, a start or the clock could give a job another reason to wait.
        , m_reasonsHold((trigger == Trigger::JobSubmitted || trigger == Trigger::JobEnded)
                        && !m_state.config->accounting.enforceLimits && m_state.index.arrays.empty()
                        && m_state.reservations.empty())
        , m_nothingIsFreed(m_reasonsHold && trigger == Trigger::JobSubmitted && pass.placementIsCacheable())
    {
    }

    /// Whether the first job that waits would be promised just what it was. Jobs that were backfilled after the
    /// promise leave its time as it is, but may bring better places.
    [[nodiscard]] bool promiseHolds(const Job& first, bool byCount) const
    {
        return m_nothingIsFreed && m_pass.startedCount() == 0 && first.planned && first.planned->time > m_state.now
               && first.planned->resources.nodes.empty() == byCount && first.request->switches == 0
               && (byCount || startedNothing());
    }

    /// Says that the promise is the same as before, so that a job which didn't fit beside it still won't.
    void notePromiseIsSame()
    {
        // A start may have booted a block that sub-block jobs can join.
        const auto& torus = m_state.config->torus;
        m_hasNoMoreRoom = m_nothingIsFreed && m_pass.startedCount() == 0 && !(torus && torus->hasSubBlocks());
    }

    /// A torus admits no request that isn't placed exactly, so there the old jobs needn't even be looked at.
    [[nodiscard]] bool onlyLastJobIsNew() const
    {
        return m_hasNoMoreRoom && m_state.config->torus
               && m_state.job(m_pass.queue().back()).reason == WaitReason::None;
    }

    [[nodiscard]] bool staysBehind(const Job& job) const
    {
        return m_reasonsHold && job.reason == WaitReason::Priority
               && (isTooLarge(job) || (m_hasNoMoreRoom && isPlacedExactly(*job.request)));
    }

    [[nodiscard]] bool isTooLarge(const Job& job) const
    {
        return job.terms.size.nodes > m_pass.freeNodeCount() && job.terms.options.empty();
    }

private:
    /// Each submission and each end has had a pass, so it is enough that one of them came after the latest start.
    [[nodiscard]] bool startedNothing() const
    {
        const auto& index = m_state.index;
        auto passed = index.finished.empty() ? Time() : m_state.job(index.finished.back()).ended.value_or(Time());
        if (const auto queue = m_pass.queue(); queue.size() > 1 && m_state.job(queue.back()).reason == WaitReason::None)
            passed = std::max(passed, m_state.job(queue[queue.size() - 2]).submitted);
        return std::ranges::all_of(index.running, [&](JobId id) { return m_state.job(id).started < passed; });
    }

    const Pass& m_pass;
    const ClusterState& m_state;
    bool m_reasonsHold;
    bool m_nothingIsFreed;
    bool m_hasNoMoreRoom = false;
};

void backfillBehind(const Job& first, const PlannedStart& start, std::span<const JobId> others, Pass& pass,
                    const LastPass& last)
{
    if (!others.empty() && last.onlyLastJobIsNew())
        others = others.last(1);
    // Often no job is small enough for the plan to matter.
    bool isPromised = false;
    for (const JobId id : others) {
        const auto& job = pass.state().job(id);
        if (last.staysBehind(job)) {
            pass.countAsTested();
            continue;
        }
        if (!last.isTooLarge(job) && !std::exchange(isPromised, true))
            pass.promise(first, start);
        if (pass.isCandidate(job) && !pass.tryStart(job, true)) {
            pass.noteReason(job, WaitReason::Priority);
            pass.notePlan(job, std::nullopt);
        }
    }
}

} // namespace

void backfillEasy(Pass& pass, Trigger trigger)
{
    LastPass last(pass, trigger);
    for (auto rest = pass.queue(); !rest.empty(); rest = rest.subspan(1)) {
        const auto& job = pass.state().job(rest.front());
        if (!pass.isCandidate(job) || pass.tryStart(job, false))
            continue;
        const bool byCount = pass.takesAnyNodes(job);
        pass.planByCount(byCount);
        const auto start = last.promiseHolds(job, byCount) ? job.planned : pass.earliestStart(job, Time::max());
        pass.noteReason(job, reasonToWait(pass, job, start.has_value(), false));
        pass.notePlan(job, start);
        if (!start)
            continue;
        if (start == job.planned)
            last.notePromiseIsSame();
        backfillBehind(job, *start, rest.subspan(1), pass, last);
        return;
    }
}

} // namespace toroid
