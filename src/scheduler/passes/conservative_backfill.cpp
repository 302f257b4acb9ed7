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
        promise->start = promise->job->isHetComponent() ? std::nullopt : pass.earliestStart(*promise->job, noDeadline);
        if (promise->start)
            pass.promise(*promise->job, *promise->start);
    }
}

std::vector<Promise> promisesOfCandidates(Pass& pass)
{
    std::vector<Promise> promises;
    for (const auto& entry : pass.queue().eligible()) {
        if (!entry->isHetComponent && !pass.areCandidates(*entry, entry->ids())) {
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

/// Takes the promises of a heterogeneous job's components out of the plan, and returns them by offset.
CommonStart withdrawPromisesOf(const Job& component, std::span<const Promise> promises, Pass& pass)
{
    CommonStart start;
    for (const auto* job : unfinishedComponentsOf(component, pass.state())) {
        const auto promise = std::ranges::find(promises, job, &Promise::job);
        if (promise == promises.end())
            continue;
        if (const auto& promised = promise->start) {
            pass.withdrawPromise(*job, *promised);
            start.push_back(*promised);
        }
    }
    return start;
}

/// Returns true if the job has started. Otherwise `start` becomes its earliest start, which is never later than before.
bool startOrPromiseAgain(const Job& job, std::optional<PlannedStart>& start, bool anotherJobWaits, Pass& pass)
{
    if (start)
        pass.withdrawPromise(job, *start);
    if (pass.tryStart(job, anotherJobWaits))
        return true;
    if (auto earlierStart = pass.earliestStart(job, start ? start->time - Seconds(1) : noDeadline))
        start = std::move(earlierStart);
    if (start)
        pass.promise(job, *start);
    return false;
}

/// Starts a heterogeneous job, or promises it a start. Returns the time of that promise.
std::optional<Time> startOrPromiseTogether(const Job& job, std::span<const Promise> promises, bool compress,
                                           bool anotherJobWaits, Pass& pass)
{
    auto start = withdrawPromisesOf(job, promises, pass);
    const auto components = pass.candidateComponentsOf(job);
    if (components.empty())
        return std::nullopt;
    // A promise that one component has lost is void for all, and one that is due is either used or made anew.
    if (start.size() != components.size() || start.front().time == pass.state().now)
        start.clear();
    if (start.empty() || compress) {
        if (pass.tryStartTogether(components, anotherJobWaits))
            return std::nullopt;
        auto earlier =
            pass.earliestCommonStart(components, start.empty() ? noDeadline : start.front().time - Seconds(1));
        if (!earlier.empty())
            start = std::move(earlier);
    }
    pass.promise(components, start);
    pass.recordWaiting(components, start, anotherJobWaits && !start.empty());
    return start.empty() ? std::nullopt : std::optional(start.front().time);
}

} // namespace

std::optional<Time> backfillConservative(Pass& pass, bool compress)
{
    const auto now = pass.state().now;
    auto promises = promisesOfCandidates(pass);
    pass.planByCount(std::ranges::all_of(promises, [&](const Promise& promise) {
        return !promise.job->isHetComponent() && pass.canPlanByCount(*promise.job);
    }));
    restorePromises(pass, promises);

    std::optional<Time> firstDue;
    bool anotherJobWaits = false;
    const auto notePromise = [&](Time time) {
        anotherJobWaits = true;
        if (time > now)
            firstDue = std::min(firstDue.value_or(noDeadline), time);
    };
    for (auto& [entry, job, start] : promises) {
        if (entry->isHetComponent) {
            if (!pass.isFirstComponentSeen(*job))
                continue;
            if (const auto time = startOrPromiseTogether(*job, promises, compress, anotherJobWaits, pass))
                notePromise(*time);
            continue;
        }
        // A job started earlier in this pass may have used up one of this job's limits.
        if (!pass.isCandidate(*entry, job->id))
            continue;
        if ((!start || compress || start->time == now) && startOrPromiseAgain(*job, start, anotherJobWaits, pass))
            continue;
        pass.recordReason(*job, reasonToWait(pass, *job, start.has_value(), anotherJobWaits));
        pass.recordPlannedStart(*job, start);
        if (start)
            notePromise(start->time);
    }
    return firstDue;
}

} // namespace toroid
