// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

#include "scheduler/passes/shortcuts.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

constexpr Time noDeadline = Time::max();

/// Gives new jobs a wait reason when a pass stops early. They are at the end of the queue, which that pass doesn't
/// reach.
void setReasonOfNewJobs(Pass& pass, std::span<const JobId> unvisitedJobs)
{
    for (const JobId id : std::views::reverse(unvisitedJobs)) {
        const auto& job = pass.state().job(id);
        if (job.reason != WaitReason::None)
            return;
        if (pass.isCandidate(job))
            pass.recordReason(job, WaitReason::Priority);
    }
}

/// Counts the jobs tested for each partition or user, against a common limit.
class JobCounter {
public:
    explicit JobCounter(int limit)
        : m_limit(limit)
    {
    }

    [[nodiscard]] bool isUsedUp(std::string_view name) const
    {
        return m_limit > 0 && m_counts.contains(name) && m_counts.at(name) >= m_limit;
    }
    void count(std::string_view name)
    {
        if (m_limit > 0)
            ++m_counts[name];
    }

private:
    int m_limit;
    std::map<std::string_view, int> m_counts;
};

/// Remembers the task of an array that a pass last left waiting. Later tasks of that array with the same request can't
/// start either, and must not use up the pass's depth.
class WaitingTask {
public:
    void remember(const Job& job, WaitReason reason, Pass& pass)
    {
        m_task = job.arrayTask ? &job : nullptr;
        if (m_task == nullptr)
            return;
        m_startedCount = pass.startedCount();
        m_reason = pass.isHeldBack(job) ? WaitReason::Priority : reason;
        m_brokenLimit = m_reason == WaitReason::Limit ? pass.brokenLimitOf(job) : "";
    }

    /// Returns true, and records the same wait reason, if the job is like the remembered task and no job has started
    /// since.
    bool rulesOut(const Job& job, Pass& pass) const
    {
        if (m_task == nullptr || pass.startedCount() != m_startedCount || !areAlike(*m_task, job))
            return false;
        pass.recordReason(job, m_reason, m_brokenLimit);
        return true;
    }

private:
    /// A task may have been changed, held or requeued on its own.
    static bool areAlike(const Job& first, const Job& later)
    {
        return first.arrayTask && later.arrayTask && later.arrayTask->arrayId == first.arrayTask->arrayId
               && later.hold == Hold::None && !later.deferredUntil && later.dependencies.list.empty()
               && later.restarts == 0 && later.eligibleSince == first.eligibleSince && later.terms == first.terms
               && (later.request == first.request
                   || (later.request->placement() == first.request->placement()
                       && later.request->reservation == first.request->reservation
                       && later.request->minTime == first.request->minTime));
    }

    const Job* m_task = nullptr;
    int m_startedCount = 0;
    WaitReason m_reason = WaitReason::None;
    std::string m_brokenLimit;
};

struct Promise {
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
    for (const JobId id : pass.queue()) {
        if (const auto& job = pass.state().job(id); pass.isCandidate(job))
            promises.push_back({&job, job.planned});
        else
            pass.countAsSkipped();
    }
    return promises;
}

} // namespace

WaitReason reasonToWait(Pass& pass, const Job& job, bool isPlanned, bool isBehindAnother)
{
    if (isPlanned && isBehindAnother)
        return WaitReason::Priority;
    const bool isPlain = isPlanned && needsOnlyNodes(job.request->placement()) && pass.state().reservations.empty()
                         && !pass.isPowerLimited();
    return isPlain ? WaitReason::Resources : pass.waitReasonFor(job);
}

bool startInOrder(Pass& pass, PassLimits limits, bool reviewAll)
{
    JobCounter perPartition(limits.depthPerPartition);
    bool cutShort = false;
    int tested = 0;
    WaitingTask waitingTask;
    for (auto remainingJobs = pass.queue(); !remainingJobs.empty(); remainingJobs = remainingJobs.subspan(1)) {
        const bool limitReached = limits.reached(tested, pass.startedCount());
        if (limitReached || (!reviewAll && pass.allAreHeldBack())) {
            setReasonOfNewJobs(pass, remainingJobs);
            return limitReached || cutShort;
        }

        const auto& job = pass.state().job(remainingJobs.front());
        if (waitingTask.rulesOut(job, pass) || !pass.isCandidate(job))
            continue;
        ++tested;
        const bool isHeldBack = pass.isHeldBack(job);
        const bool isTooDeep = !isHeldBack && perPartition.isUsedUp(job.terms.partition);
        perPartition.count(job.terms.partition);
        cutShort = cutShort || isTooDeep;
        if (isHeldBack || isTooDeep) {
            pass.recordReason(job, WaitReason::Priority);
            waitingTask.remember(job, WaitReason::Priority, pass);
        } else if (!pass.tryStart(job, false) && !pass.tryPreempting(job)) {
            const auto obstacle = pass.waitReasonFor(job);
            pass.recordReason(job, obstacle);
            if (obstacle == WaitReason::Resources || pass.waitsForWatts(job))
                pass.holdBackFor(job);
            waitingTask.remember(job, obstacle, pass);
        }
    }
    return cutShort;
}

BackfillOutcome backfillWindow(Pass& pass, const SchedulerConfig& config)
{
    const auto now = pass.state().now;
    const PassLimits limits{config.backfillDepth, config.backfillMaxStarts};
    JobCounter perPartition(config.backfillDepthPerPartition);
    JobCounter perUser(config.backfillDepthPerUser);
    // Searches go on beyond the window, to find the first start that will enter it.
    auto searchUntil = pass.furthestWindowEnd(config.backfillWindow);
    BackfillOutcome outcome;
    for (const JobId id : pass.queue()) {
        const auto& job = pass.state().job(id);
        const bool isCandidate = pass.isCandidate(job);
        const bool isTooDeep = limits.reached(pass.testedCount(), pass.startedCount());
        if (!isCandidate || isTooDeep || perPartition.isUsedUp(job.terms.partition)
            || perUser.isUsedUp(job.request->user)) {
            if (!isTooDeep)
                pass.countAsSkipped();
            if (isCandidate)
                pass.recordPlannedStart(job, std::nullopt);
            outcome.wasCutShort = outcome.wasCutShort || isCandidate;
            continue;
        }
        perPartition.count(job.terms.partition);
        perUser.count(job.request->user);
        const bool anEarlierJobWaits = pass.testedCount() > pass.startedCount();
        if (pass.tryStart(job, anEarlierJobWaits))
            continue;

        const auto minAgeReachedAt = job.eligibleSince.value_or(now) + config.backfillMinAgeToReserve;
        auto start = minAgeReachedAt <= now ? pass.earliestStart(job, searchUntil) : std::nullopt;
        if (start && start->time > now + config.backfillWindow) {
            outcome.startEntersWindow = start->time - config.backfillWindow;
            searchUntil = start->time - Seconds(1);
            start.reset();
        }
        pass.recordPlannedStart(job, start);
        if (start)
            pass.promise(job, *start, config.backfillResolution);
        else if (minAgeReachedAt > now)
            pass.requestPassAt(minAgeReachedAt);
    }
    return outcome;
}

std::optional<Time> backfillConservative(Pass& pass, bool compress)
{
    const auto now = pass.state().now;
    auto promises = promisesOfCandidates(pass);
    pass.planByCount(
        std::ranges::all_of(promises, [&](const Promise& promise) { return pass.canPlanByCount(*promise.job); }));
    restorePromises(pass, promises);

    std::optional<Time> firstDue;
    bool anotherJobWaits = false;
    for (auto& [job, start] : promises) {
        // A job started earlier in this pass may have used up one of this job's limits.
        if (!pass.isCandidate(*job))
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
