// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/scheduler.h"

#include "scheduler/machine/reservation_upkeep.h"
#include "scheduler/passes/policies.h"
#include "scheduler/tables/usage_changes.h"

namespace toroid {
namespace {

/// Clears the timer and returns true if it is due.
bool clearTimerIfDue(std::optional<Time>& timer, Time now)
{
    const bool due = timer && *timer <= now;
    if (due)
        timer.reset();
    return due;
}

/// Sets the timer, unless it is already set to an earlier time.
void setTimerNoLaterThan(std::optional<Time>& timer, Time time)
{
    timer = std::min(timer.value_or(time), time);
}

/// Withdraws the planned starts that a new reservation or a drain has made impossible. Backfill plans again only at its
/// next pass, and until then it is better to show no start than a wrong one.
Facts withdrawInvalidPlans(SchedulerTables& tables)
{
    const auto& state = tables.state();
    if (state.reservations.empty() && state.index.unavailable.empty())
        return {};
    Pass pass(tables);
    for (const auto& entry : pass.queue().eligible()) {
        for (const JobId id : entry->isPlanned ? entry->ids() : JobIdRange()) {
            const auto& job = state.job(id);
            if (job.planned && !job.planned->resources.nodes.empty() && !pass.canKeepPromise(job, *job.planned))
                pass.recordPlannedStart(job, std::nullopt);
        }
    }
    return pass.takeFacts();
}

/// Runs Slurm's quick, main and backfill passes and sets their timers. Periodic passes stay on their usual ticks, but a
/// pass that would find nothing changed is skipped. For backfill, a start that has come within bf_window is a change.
class SlurmPasses {
public:
    SlurmPasses(Pass& pass, PassTimers& timers)
        : m_pass(pass)
        , m_state(pass.state())
        , m_config(pass.state().config->scheduler)
        , m_timers(timers)
    {
    }

    PassReport::Kind run(Trigger trigger)
    {
        const auto now = m_state.now;
        const bool prioritiesAreNew = clearTimerIfDue(m_timers.priorities, now);
        if (trigger != Trigger::Timer || prioritiesAreNew)
            requestQuickPass(trigger);
        else if (clearTimerIfDue(m_timers.quick, now))
            runQuickPass(true);
        else if (clearTimerIfDue(m_timers.main, now))
            runMainPass();
        else if (clearTimerIfDue(m_timers.backfill, now))
            runBackfill();

        if (std::ssize(m_state.index.queue) > m_pass.startedCount()) {
            setTimerToNextTick(m_needsMain && m_config.runsMainPass, m_timers.main, m_config.mainInterval);
            setTimerToNextTick(m_needsBackfill && m_config.backfill, m_timers.backfill, m_config.backfillInterval);
            setTimerToNextTick(prioritiesMayChange(), m_timers.priorities, m_state.config->priority.calculationPeriod);
        }
        return m_kind;
    }

private:
    void requestQuickPass(Trigger trigger)
    {
        m_needsBackfill = true;
        const auto delay = std::max(minInterval(), trigger == Trigger::JobSubmitted ? m_config.batchDelay : Seconds());
        if (m_config.defer || !m_config.runsMainPass || (m_config.defersBatchJobs && !isInteractiveSubmission(trigger)))
            m_needsMain = true;
        else if (m_timers.lastQuick && *m_timers.lastQuick + delay > m_state.now)
            setTimerNoLaterThan(m_timers.quick, *m_timers.lastQuick + delay);
        else
            runQuickPass(trigger == Trigger::OtherChange || trigger == Trigger::Timer || m_timers.quick);
    }

    [[nodiscard]] bool isInteractiveSubmission(Trigger trigger) const
    {
        const auto* job = trigger == Trigger::JobSubmitted ? m_state.jobs.find(m_state.lastJobId) : nullptr;
        return job != nullptr && job->request->kind != JobKind::Batch;
    }

    void runQuickPass(bool reviewAll)
    {
        m_kind = PassReport::Kind::Main;
        m_needsMain =
            startInOrder(m_pass, {m_config.quickDepth, m_config.mainMaxStarts, m_config.partitionDepth}, reviewAll);
        m_needsBackfill = true;
        m_timers.quick.reset();
        if (std::max(minInterval(), m_config.batchDelay) > Seconds())
            m_timers.lastQuick = m_state.now;
    }

    void runMainPass()
    {
        if (minInterval() > Seconds()) {
            if (m_timers.lastQuick && *m_timers.lastQuick + minInterval() > m_state.now) {
                m_timers.main = *m_timers.lastQuick + minInterval();
                return;
            }
            m_timers.lastQuick = m_state.now;
        }
        m_kind = PassReport::Kind::Main;
        const bool cutShort = startInOrder(m_pass, {0, m_config.mainMaxStarts, m_config.partitionDepth}, true);
        m_needsBackfill = m_pass.startedCount() > 0;
        m_needsMain = cutShort && m_needsBackfill;
    }

    void runBackfill()
    {
        m_kind = PassReport::Kind::Backfill;
        const auto outcome = backfillWindow(m_pass, m_config);
        m_needsBackfill = outcome.wasCutShort && m_pass.startedCount() > 0;
        if (outcome.startEntersWindow)
            m_timers.backfill = firstTickFrom(*outcome.startEntersWindow, m_config.backfillInterval);
        // The job that held back the main scheduler may be among those that started.
        m_needsMain = m_pass.startedCount() > 0;
    }

    /// The clock counts whole seconds. A pass that is delayed by less than one still falls in the same second, and a
    /// longer interval is rounded up so that it is never undercut.
    [[nodiscard]] Seconds minInterval() const
    {
        const std::chrono::microseconds interval(m_config.minIntervalMicroseconds);
        return interval < Seconds(1) ? Seconds() : std::chrono::ceil<Seconds>(interval);
    }

    /// Priorities can't change if nothing runs and every job has reached PriorityMaxAge. The timer would then only keep
    /// an idle cluster awake.
    [[nodiscard]] bool prioritiesMayChange() const
    {
        const auto& priority = m_state.config->priority;
        // Usage thresholds and limits on accrual are judged at the same time as priorities.
        const bool hasWork =
            priority.hasWeights() || m_state.config->accounting.enforceLimits || m_state.config->accounting.enforceQos;
        if (!priority.multifactor || !hasWork || m_timers.priorities)
            return false;
        return !m_state.index.running.empty() || m_pass.startedCount() > 0
               || std::ranges::any_of(m_state.index.queue, [&](JobId id) {
                      const auto since = m_state.job(id).eligibleSince;
                      return since && *since + priority.maxAge > m_state.now;
                  });
    }

    [[nodiscard]] Time firstTickFrom(Time time, Seconds interval) const
    {
        return roundedUp(time, std::max(interval, Seconds(1)), m_state.origin);
    }

    void setTimerToNextTick(bool needed, std::optional<Time>& timer, Seconds interval) const
    {
        if (needed)
            setTimerNoLaterThan(timer, firstTickFrom(m_state.now + Seconds(1), interval));
    }

    Pass& m_pass;
    const ClusterState& m_state;
    const SchedulerConfig& m_config;
    PassTimers& m_timers;
    PassReport::Kind m_kind = PassReport::Kind::None;
    bool m_needsMain = false;
    bool m_needsBackfill = false;
};

} // namespace

Facts schedule(SchedulerTables& tables, Trigger trigger, PassReport* report)
{
    const auto& state = tables.state();
    auto timers = state.timers;
    // Backfill may be waiting for a start to come within its window. A change may move that start, so the timer is
    // dropped.
    if (trigger != Trigger::Timer && timers.backfill > state.now + state.config->scheduler.backfillInterval)
        timers.backfill.reset();
    if (state.index.queue.empty() && state.reservations.empty() && trigger != Trigger::Timer) {
        setUsageTimers(tables, timers);
        return timers != state.timers ? Facts{timers} : Facts();
    }

    if (clearTimerIfDue(timers.requestedPass, state.now))
        trigger = Trigger::OtherChange;
    const bool mayBreakPlans = trigger == Trigger::OtherChange && state.config->scheduler.policy == Policy::Slurm;
    auto withdrawn = mayBreakPlans ? withdrawInvalidPlans(tables) : Facts();
    Pass pass(tables);
    auto kind = PassReport::Kind::Backfill;
    switch (state.config->scheduler.policy) {
    case Policy::Fcfs:
        startInOrder(pass, {}, trigger == Trigger::OtherChange);
        kind = PassReport::Kind::Main;
        break;
    case Policy::Easy: backfillEasy(pass, trigger); break;
    case Policy::Conservative:
        timers.main = backfillConservative(pass, trigger == Trigger::JobEnded || trigger == Trigger::OtherChange);
        break;
    case Policy::Slurm: kind = SlurmPasses(pass, timers).run(trigger); break;
    }

    setUsageTimers(tables, timers);
    if (const auto time = pass.requestedPassTime())
        setTimerNoLaterThan(timers.requestedPass, *time);
    for (const auto& reservation : state.reservations) {
        if (const auto next = nextChangeOf(reservation, state))
            setTimerNoLaterThan(timers.requestedPass, *next);
    }
    for (const auto& heldNodes : state.activity.kept) {
        if (heldNodes.until > state.now)
            setTimerNoLaterThan(timers.requestedPass, heldNodes.until);
    }
    if (report != nullptr)
        *report = {kind, pass.testedCount(), pass.skippedCount()};

    auto facts = pass.takeFacts();
    facts.insert(facts.begin(), std::move_iterator(withdrawn.begin()), std::move_iterator(withdrawn.end()));
    if (timers != state.timers)
        facts.emplace_back(timers);
    return facts;
}

void scheduleUntilStable(SchedulerTables& tables, Trigger trigger, const std::function<Facts(Trigger)>& runPass,
                         const std::function<void(Fact&&)>& applyFact)
{
    const auto applyAutomaticChanges = [&] {
        bool changed = false;
        for (auto facts = automaticChanges(tables); !facts.empty(); facts = automaticChanges(tables)) {
            changed = true;
            for (auto& fact : facts)
                applyFact(std::move(fact));
        }
        return changed;
    };
    trigger = applyAutomaticChanges() ? Trigger::OtherChange : trigger;
    for (bool needsAnotherPass = true; needsAnotherPass; trigger = Trigger::OtherChange) {
        for (auto& fact : runPass(trigger))
            applyFact(std::move(fact));
        needsAnotherPass = applyAutomaticChanges();
    }
}

} // namespace toroid
