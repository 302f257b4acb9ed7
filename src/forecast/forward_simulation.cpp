// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/forward_simulation.h"

#include "base/cancellation.h"
#include "forecast/obstacles_limits.h"
#include "scheduler/admission/admission.h"
#include "scheduler/passes/gang_scheduling.h"
#include "scheduler/priority/candidate_filter.h"
#include "scheduler/tables/scheduler_tables.h"

#include <ranges>
#include <set>

namespace toroid {
namespace {

/// Returns the job's actual or planned start. A planned start doesn't record its partition, so this takes the first
/// partition that has all the planned nodes.
std::optional<Forecast> forecastIn(const Job& job, const ClusterState& state)
{
    if (job.started)
        return Forecast{*job.started, job.terms.partition, job.allocation};
    if (!job.planned)
        return std::nullopt;
    Forecast forecast{job.planned->time, job.terms.partition, {job.planned->resources, job.terms.size}};
    for (const auto& option : std::views::reverse(job.terms.candidatePartitions)) {
        const auto* partition = state.findPartition(option.partition);
        if (partition != nullptr && partition->nodes.containsAll(job.planned->resources.nodes)) {
            forecast.partition = option.partition;
            forecast.allocation.size = option.size;
        }
    }
    return forecast;
}

/// Estimates a pass's time, as a number of job tests without a NodePlan.
int costOfPass(const PassReport& report, SchedulerTables& tables)
{
    constexpr int testsInNodePlanPerTest = 12;
    if (tables.nodePlan() != nullptr)
        return 1 + report.jobsTested / testsInNodePlanPerTest;
    // Such a pass builds its plan from all running jobs, even if it tests few jobs.
    constexpr int costOfEmptyPass = 5;
    constexpr std::size_t jobsWalkedPerTest = 20;
    const auto& index = tables.state().index;
    return costOfEmptyPass + report.jobsTested
           + static_cast<int>((index.queue.size() + index.running.size()) / jobsWalkedPerTest);
}

/// Returns the earliest begin time of a waiting job, with the job. As in the Emulator, the lowest id wins a tie.
std::optional<std::pair<Time, JobId>> firstBeginTime(SchedulerTables& tables)
{
    std::optional<std::pair<Time, JobId>> first;
    for (const auto& entry : tables.queue().ineligible()) {
        for (const JobId id : entry->ids()) {
            if (const auto due = tables.state().job(id).deferredUntil; due && (!first || std::pair(*due, id) < *first))
                first = {*due, id};
        }
    }
    return first;
}

} // namespace

ForwardSimulation::ForwardSimulation(ClusterState state, const Hardware& hardware)
    : m_state(std::move(state))
    , m_tables(std::make_unique<SchedulerTables>(m_state, hardware))
{
}

ForwardSimulation::ForwardSimulation(const ForwardSimulation& other)
    : m_state(other.m_state)
    , m_tables(std::make_unique<SchedulerTables>(m_state, other.m_tables->hardware()))
    , m_trigger(other.m_trigger)
    , m_starts(other.m_starts)
{
}

ForwardSimulation::~ForwardSimulation() = default;

Result<JobId> ForwardSimulation::submit(const JobRequest& request, const Actor& actor)
{
    auto facts = TRY(admit(SubmitJob{std::make_shared<JobRequest>(request)}, actor, *m_tables));
    JobId id = 0;
    for (auto& fact : facts) {
        if (const auto* submitted = std::get_if<JobSubmitted>(&fact))
            id = submitted->id;
        applyFact(std::move(fact));
    }
    m_trigger = Trigger::JobSubmitted;
    return m_state.jobsNamed({id}).front()->id;
}

Result<> ForwardSimulation::change(const UpdateJob& update)
{
    auto facts = TRY(admit(update, {m_state.config->slurmUser}, *m_tables));
    for (auto& fact : facts)
        applyFact(std::move(fact));
    return {};
}

void ForwardSimulation::dropJobsBehind(JobId id)
{
    if (!m_state.job(id).eligibleSince)
        return;
    std::set<JobId> dependencyTargets;
    for (const JobId dependent : m_state.index.dependents) {
        for (const auto& dependency : m_state.job(dependent).dependencies.list)
            dependencyTargets.insert(dependency.job.id);
    }
    const int tier = tierOf(m_state.job(id), m_state);
    const auto& queue = m_state.index.queue;
    const std::vector jobsBehind(queue.rbegin(), std::ranges::find(std::views::reverse(queue), id));
    for (const JobId other : jobsBehind) {
        // Under conservative backfilling, the planned start of a job further back can still delay this one.
        const auto& job = m_state.job(other);
        const bool isPromised = job.planned && m_state.config->scheduler.policy == Policy::Conservative;
        if (!isPromised && !job.isHetComponent() && tierOf(job, m_state) <= tier
            && !dependencyTargets.contains(job.userFacingId().id))
            applyFact(JobEnded{other, JobState::Cancelled});
    }
}

std::optional<Forecast> ForwardSimulation::startOf(JobId id, Time latest, int jobBudget)
{
    applyFact(JobPlanned{id, std::nullopt});
    const auto pass = [&](Trigger trigger) {
        PassReport report;
        auto facts = schedule(*m_tables, trigger, &report);
        jobBudget -= costOfPass(report, *m_tables);
        return facts;
    };
    std::optional<Forecast> forecast;
    // The plan only estimates the ends of jobs that take turns, so their slices are played out.
    bool planIsEstimate = false;
    for (std::optional trigger = m_trigger; trigger && jobBudget > 0 && !isCancelled();
         trigger = advanceToNextEvent(latest)) {
        scheduleUntilStable(*m_tables, *trigger, pass, [this](Fact fact) { applyFact(std::move(fact)); });
        const auto* job = m_state.jobs.find(id);
        if (job == nullptr || job->isFinished())
            return std::nullopt;
        forecast = forecastIn(*job, m_state);
        planIsEstimate = planIsEstimate || anyJobWaitsForTimeSlice(m_state);
        if (job->started || (forecast && !planIsEstimate && !waitsToPreempt(*job, m_state)))
            break;
    }
    return forecast;
}

bool ForwardSimulation::step(Time latest)
{
    if (isCancelled())
        return false;
    scheduleUntilStable(
        *m_tables, m_trigger, [this](Trigger trigger) { return schedule(*m_tables, trigger); },
        [this](Fact fact) { applyFact(std::move(fact)); });
    const auto next = m_state.index.queue.empty() ? std::nullopt : advanceToNextEvent(latest);
    m_trigger = next.value_or(Trigger::OtherChange);
    return next.has_value();
}

void ForwardSimulation::applyFact(Fact fact)
{
    if (const auto* started = std::get_if<JobStarted>(&fact))
        m_starts.emplace(started->id, Start{m_state.now, started->allocation.overhead.before});
    m_tables->apply(m_state, {m_state.now, std::move(fact)});
}

std::optional<Trigger> ForwardSimulation::advanceToNextEvent(Time latest)
{
    auto when = m_state.nextTimer().value_or(Time::max());
    std::optional<Fact> fact;
    if (const auto first = firstBeginTime(*m_tables); first && first->first <= when) {
        when = first->first;
        fact = JobEligible{first->second};
    }
    const auto& running = m_state.index.running;
    const bool jobEnds = !running.empty() && m_state.job(running.front()).deadline() <= when;
    if (jobEnds) {
        when = m_state.job(running.front()).deadline();
        fact = JobEnded{running.front(), JobState::Completed};
    }
    if (when > latest)
        return std::nullopt;
    m_tables->apply(m_state, {std::max(when, m_state.now), fact.value_or(ClockAdvanced())});
    if (!fact)
        return Trigger::Timer;
    return jobEnds ? Trigger::JobEnded : Trigger::OtherChange;
}

} // namespace toroid
