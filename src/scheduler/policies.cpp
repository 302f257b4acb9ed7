// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/policies.h"

#include <ranges>

namespace toroid {
namespace {

constexpr Time whenever = Time::max();

/// New jobs stand at the end of the queue, where a pass that stops early never gets to.
void labelNewcomers(Pass& pass, std::span<const JobId> unseen)
{
    for (const JobId id : std::views::reverse(unseen)) {
        const auto& job = pass.state().job(id);
        if (job.reason != WaitReason::None)
            return;
        if (pass.isCandidate(job))
            pass.noteReason(job, WaitReason::Priority);
    }
}

WaitReason reasonToWait(bool canStartLater, bool someoneAhead)
{
    if (!canStartLater)
        return WaitReason::NodesUnavailable;
    return someoneAhead ? WaitReason::Priority : WaitReason::Resources;
}

struct Promise {
    const Job* job = nullptr;
    std::optional<PlannedStart> start;
};

/// Puts earlier promises back in the plan. Those that a drain or a longer limit has broken get the next best time,
/// in the order in which they were due.
void restorePromises(Pass& pass, std::vector<Promise>& promises)
{
    std::vector<std::pair<Time, Promise*>> broken;
    for (auto& promise : promises) {
        if (promise.start && pass.canKeep(*promise.job, *promise.start))
            pass.promise(*promise.job, *promise.start);
        else if (promise.start)
            broken.emplace_back(promise.start->time, &promise);
    }
    std::ranges::sort(broken);
    for (const auto& [due, promise] : broken) {
        promise->start = pass.earliestStart(*promise->job, whenever);
        if (promise->start)
            pass.promise(*promise->job, *promise->start);
    }
}

} // namespace

bool startInOrder(Pass& pass, PassLimits limits, bool reviewAll)
{
    const auto& state = pass.state();
    std::vector<const Partition*> heldBack;
    int tested = 0;
    for (auto rest = pass.queue(); !rest.empty(); rest = rest.subspan(1)) {
        const bool limitReached = limits.reached(tested, pass.startedCount());
        if (limitReached || (!reviewAll && heldBack.size() == state.partitions.size())) {
            labelNewcomers(pass, rest);
            return limitReached;
        }

        const auto& job = state.job(rest.front());
        if (!pass.isCandidate(job))
            continue;
        ++tested;
        const auto& partition = pass.partitionOf(job);
        if (std::ranges::count(heldBack, &partition) > 0) {
            pass.noteReason(job, WaitReason::Priority);
        } else if (!pass.tryStart(job, false)) {
            const bool canStartLater = pass.fitsIdleMachine(job);
            pass.noteReason(job, reasonToWait(canStartLater, false));
            if (!canStartLater)
                continue;
            // A job that waits for named nodes holds back only those.
            const auto demand = demandOf(*job.request, job.terms, partition, *state.config);
            const bool named = demand.required.count() >= demand.minNodes;
            pass.setAside(named ? demand.required : partition.nodes);
            if (!named)
                heldBack.push_back(&partition);
        }
    }
    return false;
}

void backfillEasy(Pass& pass)
{
    bool someoneWaits = false;
    for (const JobId id : pass.queue()) {
        const auto& job = pass.state().job(id);
        if (!pass.isCandidate(job) || pass.tryStart(job, someoneWaits))
            continue;
        if (someoneWaits) {
            pass.noteReason(job, WaitReason::Priority);
            pass.notePlan(job, std::nullopt);
            continue;
        }

        pass.planByCount(pass.takesAnyNodes(job));
        const auto start = pass.earliestStart(job, whenever);
        pass.noteReason(job, reasonToWait(start.has_value(), false));
        pass.notePlan(job, start);
        if (start)
            pass.promise(job, *start);
        someoneWaits = start.has_value();
    }
}

bool backfillWindow(Pass& pass, const SchedulerConfig& config)
{
    const PassLimits limits{config.backfillDepth, config.backfillMaxStarts};
    int tested = 0;
    for (const JobId id : pass.queue()) {
        const auto& job = pass.state().job(id);
        if (limits.reached(tested, pass.startedCount())) {
            pass.notePlan(job, std::nullopt);
        } else if (pass.isCandidate(job)) {
            const bool someoneWaits = tested++ > pass.startedCount();
            if (pass.tryStart(job, someoneWaits))
                continue;
            const auto start = pass.earliestStart(job, pass.state().now + config.backfillWindow);
            pass.notePlan(job, start);
            if (start)
                pass.promise(job, *start, config.backfillResolution);
        }
    }
    return limits.reached(tested, pass.startedCount());
}

std::optional<Time> backfillConservative(Pass& pass, bool compress)
{
    const auto now = pass.state().now;
    std::vector<Promise> promises;
    for (const JobId id : pass.queue()) {
        if (const auto& job = pass.state().job(id); pass.isCandidate(job))
            promises.push_back({&job, job.planned});
    }
    pass.planByCount(
        std::ranges::all_of(promises, [&](const Promise& promise) { return pass.takesAnyNodes(*promise.job); }));
    restorePromises(pass, promises);

    std::optional<Time> firstDue;
    bool someoneWaits = false;
    for (auto& [job, start] : promises) {
        if (!start || compress || start->time == now) {
            if (start)
                pass.withdraw(*job, *start);
            if (pass.tryStart(*job, someoneWaits))
                continue;
            if (auto sooner = pass.earliestStart(*job, start ? start->time - Seconds(1) : whenever))
                start = std::move(sooner);
            if (start)
                pass.promise(*job, *start);
        }
        pass.noteReason(*job, reasonToWait(start.has_value(), someoneWaits));
        pass.notePlan(*job, start);
        someoneWaits = someoneWaits || start;
        if (start && start->time > now)
            firstDue = std::min(firstDue.value_or(whenever), start->time);
    }
    return firstDue;
}

} // namespace toroid
