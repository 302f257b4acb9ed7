// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

#include "scheduler/passes/shortcuts.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace toroid {
namespace {

constexpr Time noDeadline = Time::max();

/// Gives new jobs a wait reason when a pass stops early. They are at the end of the queue, which that pass doesn't
/// reach.
void setReasonOfNewJobs(Pass& pass, QueueEntries unvisitedEntries, JobId firstUnvisited)
{
    for (const auto& entry : std::views::reverse(unvisitedEntries)) {
        if (entry->reason != WaitReason::None || pass.queue().hasIneligibleBehind(*entry))
            return;
        const auto ids = entry == unvisitedEntries.front() ? entry->idsFrom(firstUnvisited) : entry->ids();
        if (pass.areCandidates(*entry, ids))
            pass.recordReason(*entry, ids, WaitReason::Priority);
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
        const auto found = m_limit > 0 ? m_counts.find(name) : m_counts.end();
        return found != m_counts.end() && found->second >= m_limit;
    }
    void count(std::string_view name)
    {
        if (m_limit > 0)
            ++m_counts[name];
    }

private:
    int m_limit;
    std::unordered_map<std::string_view, int> m_counts;
};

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
                       && later.request->minTime == first.request->minTime));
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
                if (m_waitingTask.rulesOut(entry, ids, m_pass) || !m_pass.areCandidates(entry, ids))
                    break;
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
        if (obstacle == WaitReason::Resources || m_pass.waitsForWatts(job))
            m_pass.holdBackFor(job);
        m_waitingTask.remember(entry, id, obstacle, m_pass);
    }

    Pass& m_pass;
    PassLimits m_limits;
    bool m_reviewAll;
    JobCounter m_perPartition;
    WaitingTask m_waitingTask;
    int m_testedCount = 0;
    bool m_isCutShort = false;
};

/// Starts or plans each job in turn; see backfillWindow().
class WindowBackfill {
public:
    WindowBackfill(Pass& pass, const SchedulerConfig& config)
        : m_pass(pass)
        , m_config(config)
        , m_limits{config.backfillDepth, config.backfillMaxStarts}
        , m_perPartition(config.backfillDepthPerPartition)
        , m_perUser(config.backfillDepthPerUser)
        , m_searchUntil(pass.furthestWindowEnd(config.backfillWindow))
    {
    }

    BackfillOutcome run()
    {
        const QueueEntry* lastWithinDepth = nullptr;
        for (const auto& entry : m_pass.queue().eligible()) {
            lastWithinDepth = isTooDeep() ? lastWithinDepth : entry.get();
            for (const JobId id : entry->ids()) {
                if (skips(*entry, entry->idsFrom(id)))
                    break;
                startOrPlan(m_pass.state().job(id));
            }
        }
        m_pass.countAsSkipped(m_pass.queue().countIneligibleAhead(isTooDeep() ? lastWithinDepth : nullptr));
        return m_outcome;
    }

private:
    [[nodiscard]] bool isTooDeep() const { return m_limits.reached(m_pass.testedCount(), m_pass.startedCount()); }

    /// Returns true if the first of these jobs isn't to be tested. The same then holds for the others.
    bool skips(const QueueEntry& entry, JobIdRange ids)
    {
        if (m_pass.areCandidates(entry, ids)) {
            const auto& conditions = *entry.conditions;
            if (!isTooDeep() && !m_perPartition.isUsedUp(conditions.partitionNames)
                && !m_perUser.isUsedUp(conditions.request->user)) {
                m_perPartition.count(conditions.partitionNames);
                m_perUser.count(conditions.request->user);
                return false;
            }
            m_pass.recordNoPlannedStart(entry, ids);
            m_outcome.wasCutShort = true;
        }
        if (!isTooDeep())
            m_pass.countAsSkipped(ids.size());
        return true;
    }

    void startOrPlan(const Job& job)
    {
        const auto now = m_pass.state().now;
        const bool anEarlierJobWaits = m_pass.testedCount() > m_pass.startedCount();
        if (m_pass.tryStart(job, anEarlierJobWaits))
            return;

        const auto minAgeReachedAt = job.eligibleSince.value_or(now) + m_config.backfillMinAgeToReserve;
        auto start = minAgeReachedAt <= now ? m_pass.earliestStart(job, m_searchUntil) : std::nullopt;
        if (start && start->time > now + m_config.backfillWindow) {
            m_outcome.startEntersWindow = start->time - m_config.backfillWindow;
            m_searchUntil = start->time - Seconds(1);
            start.reset();
        }
        if (start)
            m_pass.promise(job, *start, m_config.backfillResolution);
        else if (minAgeReachedAt > now)
            m_pass.requestPassAt(minAgeReachedAt);
        m_pass.recordPlannedStart(job, std::move(start));
    }

    Pass& m_pass;
    const SchedulerConfig& m_config;
    PassLimits m_limits;
    JobCounter m_perPartition;
    JobCounter m_perUser;
    /// Searches go on beyond the window, to find the first start that will enter it.
    Time m_searchUntil;
    BackfillOutcome m_outcome;
};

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
    return InOrderStarter(pass, limits, reviewAll).run();
}

BackfillOutcome backfillWindow(Pass& pass, const SchedulerConfig& config)
{
    return WindowBackfill(pass, config).run();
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
