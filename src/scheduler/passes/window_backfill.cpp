// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

#include "scheduler/passes/job_counter.h"

namespace toroid {
namespace {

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

} // namespace

BackfillOutcome backfillWindow(Pass& pass, const SchedulerConfig& config)
{
    return WindowBackfill(pass, config).run();
}

} // namespace toroid
