// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr Time noDeadline = Time::max();

struct Promise {
    const QueueEntry* entry = nullptr;
    const Job* job = nullptr;
    std::optional<PlannedStart> start;
};

/// Puts earlier promises back into the plan. A promise that a drain or a longer time limit has broken gets the next
/// best time, in the order in which they were due.
void restorePromises(Pass& pass, std::vector<Promise>& promises)
{
    std::vector<std::pair<Time, Promise*>> brokenPromises;
    for (auto& promise : promises) {
        if (promise.start && pass.canKeepPromise(*promise.job, *promise.start))
            pass.promise(*promise.job, *promise.start);
        else if (promise.start)
            brokenPromises.emplace_back(promise.start->time, &promise);
    }
    std::ranges::sort(brokenPromises);
    for (const auto& [due, promise] : brokenPromises) {
        promise->start = pass.earliestStart(*promise->job, noDeadline);
        if (promise->start)
            pass.promise(*promise->job, *promise->start);
    }
}

std::vector<Promise> promisesOfCandidates(Pass& pass)
{
    std::vector<Promise> promises;
    for (const auto& entry : pass.queue().eligible()) {
        if (!pass.areCandidates(*entry, entry->ids())) {
            pass.countAsSkipped(entry->ids().size());
            continue;
        }
        for (const JobId id : entry->ids()) {
            const auto& job = pass.state().job(id);
            promises.push_back({entry.get(), &job, job.planned});
        }
    }
    pass.countAsSkipped(pass.queue().countIneligibleAhead(nullptr));
    return promises;
}

} // namespace

std::optional<Time> backfillConservative(Pass& pass, bool compress)
{
    const auto now = pass.state().now;
    auto promises = promisesOfCandidates(pass);
    pass.planByCount(
        std::ranges::all_of(promises, [&](const Promise& promise) { return pass.canPlanByCount(*promise.job); }));
    restorePromises(pass, promises);

    std::optional<Time> firstDue;
    bool anotherJobWaits = false;
    for (auto& [entry, job, start] : promises) {
        // A job started earlier in this pass may have used up one of this job's limits.
        if (!pass.isCandidate(*entry, job->id))
            continue;
        if (!start || compress || start->time == now) {
            if (start)
                pass.withdrawPromise(*job, *start);
            if (pass.tryStart(*job, anotherJobWaits))
                continue;
            if (auto earlierStart = pass.earliestStart(*job, start ? start->time - Seconds(1) : noDeadline))
                start = std::move(earlierStart);
            if (start)
                pass.promise(*job, *start);
        }
        pass.recordReason(*job, reasonToWait(pass, *job, start.has_value(), anotherJobWaits));
        pass.recordPlannedStart(*job, start);
        anotherJobWaits = anotherJobWaits || start;
        if (start && start->time > now)
            firstDue = std::min(firstDue.value_or(noDeadline), start->time);
    }
    return firstDue;
}

} // namespace toroid
