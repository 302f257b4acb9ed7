// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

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

/// Counts jobs by partition or by user, against a limit on each.
class Quota {
public:
    explicit Quota(int most)
        : m_most(most)
    {
    }

    [[nodiscard]] bool isUsedUp(std::string_view name) const
    {
        return m_most > 0 && m_counts.contains(name) && m_counts.at(name) >= m_most;
    }
    void count(std::string_view name)
    {
        if (m_most > 0)
            ++m_counts[name];
    }

private:
    int m_most;
    std::map<std::string_view, int> m_counts;
};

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

WaitReason reasonToWait(Pass& pass, const Job& job, bool isPlanned, bool someoneAhead)
{
    if (isPlanned && someoneAhead)
        return WaitReason::Priority;
    const bool isPlain =
        isPlanned && job.request->licences.empty() && pass.state().reservations.empty() && !pass.isPowerLimited();
    return isPlain ? WaitReason::Resources : pass.obstacleTo(job);
}

bool startInOrder(Pass& pass, PassLimits limits, bool reviewAll)
{
    Quota perPartition(limits.depthPerPartition);
    bool cutShort = false;
    int tested = 0;
    for (auto rest = pass.queue(); !rest.empty(); rest = rest.subspan(1)) {
        const bool limitReached = limits.reached(tested, pass.startedCount());
        if (limitReached || (!reviewAll && pass.allAreHeldBack())) {
            labelNewcomers(pass, rest);
            return limitReached || cutShort;
        }

        const auto& job = pass.state().job(rest.front());
        if (!pass.isCandidate(job))
            continue;
        ++tested;
        const bool isHeldBack = pass.isHeldBack(job);
        const bool isTooDeep = !isHeldBack && perPartition.isUsedUp(job.terms.partition);
        perPartition.count(job.terms.partition);
        cutShort = cutShort || isTooDeep;
        if (isHeldBack || isTooDeep) {
            pass.noteReason(job, WaitReason::Priority);
        } else if (!pass.tryStart(job, false) && !pass.tryPreempting(job)) {
            const auto obstacle = pass.obstacleTo(job);
            pass.noteReason(job, obstacle);
            if (obstacle == WaitReason::Resources || pass.waitsForWatts(job))
                pass.holdBackFor(job);
        }
    }
    return cutShort;
}

bool backfillWindow(Pass& pass, const SchedulerConfig& config)
{
    const auto now = pass.state().now;
    const PassLimits limits{config.backfillDepth, config.backfillMaxStarts};
    Quota perPartition(config.backfillDepthPerPartition);
    Quota perUser(config.backfillDepthPerUser);
    bool cutShort = false;
    for (const JobId id : pass.queue()) {
        const auto& job = pass.state().job(id);
        if (!pass.isCandidate(job))
            continue;
        if (limits.reached(pass.testedCount(), pass.startedCount()) || perPartition.isUsedUp(job.terms.partition)
            || perUser.isUsedUp(job.request->user)) {
            pass.notePlan(job, std::nullopt);
            cutShort = true;
            continue;
        }
        perPartition.count(job.terms.partition);
        perUser.count(job.request->user);
        if (pass.tryStart(job, pass.testedCount() > pass.startedCount()))
            continue;

        const auto oldEnough = job.eligibleSince.value_or(now) + config.backfillMinAgeToReserve;
        const auto start = oldEnough <= now ? pass.earliestStart(job, now + config.backfillWindow) : std::nullopt;
        pass.notePlan(job, start);
        if (start)
            pass.promise(job, *start, config.backfillResolution);
        else if (oldEnough > now)
            pass.reviewAt(oldEnough);
    }
    return cutShort;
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
        // A start earlier in this pass may have brought the job to a limit.
        if (!pass.isCandidate(*job))
            continue;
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
        pass.noteReason(*job, reasonToWait(pass, *job, start.has_value(), someoneWaits));
        pass.notePlan(*job, start);
        someoneWaits = someoneWaits || start;
        if (start && start->time > now)
            firstDue = std::min(firstDue.value_or(whenever), start->time);
    }
    return firstDue;
}

} // namespace toroid
