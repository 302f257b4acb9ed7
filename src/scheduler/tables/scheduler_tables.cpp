// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/tables/scheduler_tables.h"

#include "base/assert.h"
#include "cluster/suspended_memory.h"
#include "scheduler/priority/candidate_filter.h"

namespace toroid {
namespace {

/// A fact that isn't in any of these lists drops all tables, which is always correct.
template <class Kind>
constexpr bool changesOneJob =
    isFactAmong<Kind, JobChanged, JobHeld, JobEligible, JobDeferred, DependenciesChanged, JobStarted, JobSuspended,
                JobResumed, JobEnded, JobRequeued, OverheadChanged>;

template <class Kind>
constexpr bool changesOnlyQueue = isFactAmong<Kind, FrontEndChanged, ThrottleChanged>;

template <class Kind>
constexpr bool changesNoTable =
    isFactAmong<Kind, ClockAdvanced, CommandAccepted, PassTimers, StepChanged, RunMeasured, ReservationChanged,
                ReservationDeleted, BlockChanged, BlockDeleted, FaultsChanged, ModesChanged, BootStarted, BootReported,
                BootEnded, RebootRequested, RebootCancelled, BootedNodesHeld, NodesPoweredDown, PowerDownRequested,
                PowerCapChanged, GraceTimeBegan>;

} // namespace

SchedulerTables::SchedulerTables(const ClusterState& state, const Hardware& hardware, Use use)
    : m_state(state)
    , m_hardware(hardware)
    , m_mayUseNodePlan(use == Use::ManyPasses && hardware.usesCaches() && hardware.sharedNodeKinds() != nullptr)
{
}

void SchedulerTables::apply(ClusterState& state, const Event& event)
{
    TOROID_ASSERT(&state == &m_state);
    if (!m_hardware.usesCaches())
        dropAll();
    // The tables read a job's usage before it changes, and that must be its usage at the event's time.
    if (event.time != state.now)
        toroid::apply(state, {event.time, ClockAdvanced()});
    std::visit(
        [&]<class Kind>(const Kind& fact) {
            if constexpr (changesOneJob<Kind>) {
                applyToJob(state, event, fact.id);
            } else if constexpr (std::same_as<Kind, JobSubmitted>) {
                applySubmission(state, event, fact);
            } else if constexpr (isFactAmong<Kind, JobWaiting, JobPlanned>) {
                toroid::apply(state, event);
                if (const auto* job = state.jobs.find(fact.id); m_queue && job != nullptr && job->isPending())
                    m_queue->update(*job);
            } else if constexpr (std::same_as<Kind, PrioritiesChanged>) {
                toroid::apply(state, event);
                if (m_queue)
                    m_queue->sortAgain();
            } else {
                if (std::same_as<Kind, NodesChanged>)
                    dropShapes();
                else if (changesOnlyQueue<Kind>)
                    dropQueue();
                else if (!changesNoTable<Kind>)
                    dropAll();
                toroid::apply(state, event);
            }
        },
        event.fact);
}

void SchedulerTables::applyToJob(ClusterState& state, const Event& event, JobId id)
{
    const bool ends = std::holds_alternative<JobEnded>(event.fact);
    if (const auto* job = state.jobs.find(id)) {
        // The usage of a run that never ends is lost, and subtracting it would leave a rounding error in its place.
        const bool beginsAgain =
            std::holds_alternative<JobRequeued>(event.fact) || std::holds_alternative<JobStarted>(event.fact);
        if (beginsAgain && job->started && !job->isFinished())
            m_priorities.reset();
        count(*job, -1);
        if (m_limits && ends)
            m_limits->countRecordedUsage(*job, -1);
    }
    toroid::apply(state, event);
    if (const auto* job = state.jobs.find(id)) {
        count(*job, 1);
        if (m_limits && ends)
            m_limits->countRecordedUsage(*job, 1);
        if (m_priorities && ends)
            m_priorities->countEnd(*job);
    }
}

void SchedulerTables::applySubmission(ClusterState& state, const Event& event, const JobSubmitted& fact)
{
    if (fact.array.indexes.empty()) {
        applyToJob(state, event, fact.id);
        return;
    }
    const auto firstTask = firstArrayTaskId + static_cast<JobId>(state.arrayTasksCreated);
    toroid::apply(state, event);
    for (JobId task = 0; task < fact.array.indexes.size(); ++task)
        count(state.job(firstTask + task), 1);
}

void SchedulerTables::count(const Job& job, int sign)
{
    if (m_limits)
        m_limits->count(job, sign);
    if (m_queue)
        m_queue->count(job, sign);
    if (m_priorities)
        m_priorities->count(job, sign);
    if (m_dependencies)
        m_dependencies->count(job, sign);
    if (m_nodePlan && job.isRunning())
        m_nodePlan->countRunning(job, sign);
    if (m_occupants)
        m_occupants->count(job, sign);
}

const WaitingQueue& SchedulerTables::queue()
{
    return m_queue ? *m_queue : m_queue.emplace(m_state, m_hardware.usesCaches());
}

const UserDirectory& SchedulerTables::users()
{
    return m_users ? *m_users : m_users.emplace(m_state.config->accounting);
}

LimitCounter& SchedulerTables::limits()
{
    auto& counter = m_limits ? *m_limits : m_limits.emplace(m_state);
    counter.followClock();
    return counter;
}

PriorityCalculator& SchedulerTables::priorities()
{
    return m_priorities ? *m_priorities : m_priorities.emplace(m_state, m_hardware.usesCaches());
}

DependencyTracker* SchedulerTables::dependencies()
{
    if (!m_dependencies && !m_state.index.dependents.empty())
        m_dependencies.emplace(m_state);
    return m_dependencies ? &*m_dependencies : nullptr;
}

/// While all running jobs have whole nodes, Plan's bit sets are faster than a timeline for each node.
NodePlan* SchedulerTables::nodePlan()
{
    const bool suspendedJobsHoldShares = std::ranges::any_of(m_state.index.suspended, [&](JobId id) {
        return !heldWhileSuspended(m_state.job(id), *m_state.config).nodes.empty();
    });
    if (!m_mayUseNodePlan || m_state.index.busy.shares.empty() || suspendedJobsHoldShares || m_state.power)
        return nullptr;
    auto& plan = m_nodePlan ? *m_nodePlan : m_nodePlan.emplace(m_state);
    return plan.isComplete() ? &plan : nullptr;
}

NodeOccupants* SchedulerTables::occupants()
{
    auto& table = m_occupants ? *m_occupants : m_occupants.emplace(m_state);
    return table.listIfNeeded() ? &table : nullptr;
}

void SchedulerTables::dropShapes()
{
    m_shapes = {};
    if (!m_queue)
        return;
    for (const auto entries : {m_queue->eligible(), m_queue->ineligible()}) {
        for (const auto& entry : entries) {
            if (!entry->conditions)
                continue;
            for (auto& inPartition : entry->conditions->partitions)
                inPartition.shape.reset();
        }
    }
}

void SchedulerTables::dropQueue()
{
    m_queue.reset();
    m_shapes = {};
}

void SchedulerTables::dropAll()
{
    dropQueue();
    m_users.reset();
    m_limits.reset();
    m_priorities.reset();
    m_dependencies.reset();
    m_nodePlan.reset();
    m_occupants.reset();
}

} // namespace toroid
