// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/policies.h"

#include "scheduler/passes/job_counter.h"
#include "scheduler/passes/planning_rules.h"

#include <map>

namespace toroid {
namespace {

/// Returns where a heterogeneous job stands in the queue, by bf_hetjob_prio. That is never ahead of all its components.
QueueEntry::Position positionOfHetJob(const HetComponents& components, const WaitingQueue& queue, HetJobPriority rule)
{
    std::vector<QueueEntry::Position> positions;
    std::int64_t tiers = 0;
    std::int64_t priorities = 0;
    for (const auto* component : components) {
        const auto& position = positions.emplace_back(queue.entryOf(*component).position);
        tiers += position.negatedTier;
        priorities += position.invertedPriority;
    }
    const auto [first, last] = std::ranges::minmax(positions);
    const auto count = std::ssize(positions);
    const QueueEntry::Position average{static_cast<int>(tiers / count), static_cast<std::uint32_t>(priorities / count),
                                       first.userFacingId, first.id};
    return rule == HetJobPriority::Highest ? first : rule == HetJobPriority::Lowest ? last : std::max(first, average);
}

/// Starts or plans each job in turn; see backfillWindow().
class WindowBackfill {
public:
    WindowBackfill(Pass& pass, const SchedulerConfig& config)
        : m_pass(pass)
        , m_config(config)
        , m_limits{config.backfillDepth, config.backfillMaxStarts}
        , m_perPartition(config.backfillDepthPerPartition)
        , m_perUser(config.backfillDepthPerUser)
        , m_perUserAndPartition(config.backfillDepthPerUserAndPartition)
        , m_perAssociation(config.backfillDepthPerAssociation)
        , m_plansPerPartition(config.backfillPlansPerPartition)
        , m_searchUntil(pass.furthestWindowEnd(config.backfillWindow))
    {
    }

    BackfillOutcome run()
    {
        if (m_config.plansByCount && m_pass.canPlanAllByCount())
            m_pass.planByCount(true);
        const QueueEntry* lastWithinDepth = nullptr;
        for (const auto& entry : m_pass.queue().eligible()) {
            lastWithinDepth = isTooDeep() ? lastWithinDepth : entry.get();
            if (entry->isHetComponent)
                addHetJob(m_pass.state().job(entry->firstId()));
            while (!m_hetJobs.empty() && m_hetJobs.begin()->first <= entry->position)
                startOrPlan(m_hetJobs.extract(m_hetJobs.begin()).mapped());
            for (const JobId id : entry->isHetComponent ? JobIdRange() : entry->ids()) {
                if (skips(*entry, entry->idsFrom(id)))
                    break;
                startOrPlan(*entry, m_pass.state().job(id));
            }
        }
        for (const auto& [position, components] : m_hetJobs)
            startOrPlan(components);
        m_pass.countAsSkipped(m_pass.queue().countIneligibleAhead(isTooDeep() ? lastWithinDepth : nullptr));
        return m_outcome;
    }

private:
    [[nodiscard]] bool isTooDeep() const { return m_limits.reached(m_pass.testedCount(), m_pass.startedCount()); }

    /// Counts a job against the limits on how many are tested. Returns false if it is beyond one of them.
    bool countIfWithinDepth(const QueueEntry& entry, JobId id)
    {
        const std::string_view partitions = entry.conditions->partitionNames;
        const std::string_view user = entry.conditions->request->user;
        const auto account = m_config.backfillDepthPerAssociation > 0
                                 ? std::string_view(m_pass.state().job(id).terms.account)
                                 : std::string_view();
        if (isTooDeep() || m_perPartition.isUsedUp(partitions) || m_perUser.isUsedUp(user)
            || m_perUserAndPartition.isUsedUp(user, partitions) || m_perAssociation.isUsedUp(user, account)) {
            m_outcome.wasCutShort = true;
            return false;
        }
        m_perPartition.count(partitions);
        m_perUser.count(user);
        m_perUserAndPartition.count(user, partitions);
        m_perAssociation.count(user, account);
        return true;
    }

    /// Even with bf_max_job_array_resv=0, tasks are tested until one doesn't start.
    [[nodiscard]] bool arrayIsUsedUp(const QueueEntry& entry) const
    {
        const auto found = entry.isArray() ? m_waitingTasks.find(entry.position.userFacingId) : m_waitingTasks.end();
        return found != m_waitingTasks.end() && m_config.backfillPlansPerArray
               && found->second >= *m_config.backfillPlansPerArray;
    }

    /// Returns true if the first of these jobs isn't to be tested. The same then holds for the others.
    bool skips(const QueueEntry& entry, JobIdRange ids)
    {
        if (m_pass.areCandidates(entry, ids)) {
            const bool isStopped = m_config.stopsAtAssociationLimit && m_pass.isHeldBack(entry);
            if (!isStopped && !arrayIsUsedUp(entry) && countIfWithinDepth(entry, ids.front()))
                return false;
            m_pass.recordNoPlannedStart(entry, ids);
        } else if (m_config.stopsAtAssociationLimit) {
            m_pass.holdBackIfAtAssociationLimit(entry, m_pass.state().job(ids.front()));
        }
        if (!isTooDeep())
            m_pass.countAsSkipped(ids.size());
        return true;
    }

    [[nodiscard]] bool mayPlan(const QueueEntry& entry, const Job& job)
    {
        const auto& state = m_pass.state();
        if (const auto time = oldEnoughToPlanAt(job, state); time > state.now) {
            m_pass.requestPassAt(time);
            return false;
        }
        return hasPriorityToPlan(entry, job, state) && !hasNoReserveQos(job, *state.config)
               && !m_plansPerPartition.isUsedUp(job.terms.partition)
               && (m_config.backfillPlansLicences || m_pass.licencesAreFreeFor(job))
               && !(entry.isArray() && m_config.backfillPlansPerArray == 0);
    }

    [[nodiscard]] Time latestStartFor(const Job& job) const
    {
        return std::min(m_searchUntil, latestStartOf(*job.request));
    }

    /// Returns whether a start is within bf_window. If it isn't, notes when it will be.
    bool isWithinWindow(Time start)
    {
        if (start <= m_pass.state().now + m_config.backfillWindow)
            return true;
        m_outcome.startEntersWindow = start - m_config.backfillWindow;
        m_searchUntil = start - Seconds(1);
        return false;
    }

    void promise(const Job& job, PlannedStart& start)
    {
        if (!m_config.backfillPlansLicences)
            start.resources.licences = {};
        m_pass.promiseWholeNodes(job, start, m_config.backfillResolution);
        m_plansPerPartition.count(job.terms.partition);
    }

    [[nodiscard]] std::optional<PlannedStart> findStart(const Job& job)
    {
        const auto windowEnd = std::min(latestStartFor(job), m_pass.state().now + m_config.backfillWindow);
        auto start = m_config.backfillPlansInFirstPartition && !job.terms.candidatePartitions.empty()
                         ? m_pass.earliestStartInFirstPartition(job, windowEnd)
                         : std::nullopt;
        if (!start)
            start = m_pass.earliestStart(job, latestStartFor(job));
        if (!start || !isWithinWindow(start->time))
            return std::nullopt;
        if (m_config.backfillPrefersBusyNodes && m_pass.state().config->select.sharesNodes())
            return m_pass.movedToBusyNodes(job, std::move(*start));
        return start;
    }

    void startOrPlan(const QueueEntry& entry, const Job& job)
    {
        if (m_pass.tryStart(job, m_anEarlierJobWaits))
            return;
        m_anEarlierJobWaits = true;
        m_pass.holdBackIfAtAssociationLimit(entry, job);
        if (entry.isArray())
            ++m_waitingTasks[entry.position.userFacingId];
        auto start = mayPlan(entry, job) ? findStart(job) : std::nullopt;
        if (start)
            promise(job, *start);
        if (!m_config.runsMainPass)
            m_pass.recordReason(job, m_pass.waitReasonFor(job));
        m_pass.recordPlannedStart(job, std::move(start));
    }

    void addHetJob(const Job& job)
    {
        if (!m_pass.isFirstComponentSeen(job))
            return;
        if (auto components = m_pass.candidateComponentsOf(job); !components.empty()) {
            const auto position = positionOfHetJob(components, m_pass.queue(), m_config.hetJobPriority);
            m_hetJobs.emplace(position, std::move(components));
        }
    }

    void startOrPlan(const HetComponents& components)
    {
        const auto& queue = m_pass.queue();
        const auto& leader = *components.front();
        if (!countIfWithinDepth(queue.entryOf(leader), leader.id)) {
            m_pass.recordWaiting(components, {}, true);
            return;
        }
        if (m_pass.tryStartTogether(components, true))
            return;
        m_anEarlierJobWaits = true;
        auto latest = m_searchUntil;
        for (const auto* component : components)
            latest = mayPlan(queue.entryOf(*component), *component) ? std::min(latest, latestStartFor(*component))
                                                                    : Time::min();
        auto start = m_pass.earliestCommonStart(components, latest);
        if (!start.empty() && !isWithinWindow(start.front().time))
            start.clear();
        for (std::size_t index = 0; index < start.size(); ++index)
            promise(*components[index], start[index]);
        m_pass.recordWaiting(components, start, false);
    }

    Pass& m_pass;
    const SchedulerConfig& m_config;
    PassLimits m_limits;
    JobCounter m_perPartition;
    JobCounter m_perUser;
    JobCounter m_perUserAndPartition;
    JobCounter m_perAssociation;
    JobCounter m_plansPerPartition;
    /// For each array, how many tasks were tested and didn't start.
    std::map<JobId, int> m_waitingTasks;
    /// The heterogeneous jobs whose turn comes later than their first component's.
    std::map<QueueEntry::Position, HetComponents> m_hetJobs;
    bool m_anEarlierJobWaits = false;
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
