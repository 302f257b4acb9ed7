// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/het_jobs.h"
#include "cluster/suspended_memory.h"
#include "scheduler/machine/block_manager.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/machine/power_budget.h"
#include "scheduler/machine/reservation_upkeep.h"
#include "scheduler/machine/step_manager.h"
#include "scheduler/passes/gang_scheduling.h"
#include "scheduler/passes/het_job_changes.h"
#include "scheduler/passes/scheduler.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/preemption.h"
#include "scheduler/tables/usage_changes.h"

namespace toroid {
namespace {

/// Checks HBM against each node's present mode, because Hardware knows only the most that a node can have.
bool hasEnoughHbm(const Resources& jobResources, const Resources& busy, const ClusterState& state)
{
    return !state.config->modes.isKnl || std::ranges::all_of(jobResources.shares, [&](const NodeShare& share) {
        const auto* used = busy.shareOf(share.node);
        return used == nullptr
               || share.gres[hbmGres] + used->gres[hbmGres] <= state.currentNodeConfig(share.node).gres[hbmGres];
    });
}

/// `busy` must lack what the job holds while it is suspended.
bool canResume(const Job& job, const Resources& busy, const ClusterState& state, const Hardware& hardware)
{
    if (!job.resumesAutomatically)
        return false;
    const auto& resources = job.allocation.resources;
    const PowerBudget power(state);
    const TimeSpan longestRun{state.now, state.now + std::min(job.terms.timeLimit, longestDuration)};
    const bool hasPower =
        !power.isLimited() || resources.watts + busy.watts <= power.unreservedWatts(*job.request, longestRun);
    const bool hasRoom = takesTurns(job, *state.config)
                             ? hardware.hasRoomFor(resources, withoutCpusSharedInTurns(busy, job, state))
                             : hardware.hasRoomFor(resources, busy);
    return hasPower && hasRoom && hasEnoughHbm(resources, busy, state)
           && licencesAreFree(resources.licences, busy.licences, *state.config);
}

/// Resumes all of these jobs and adds them to `busy`, or none of them.
void resumeTogether(const HetComponents& jobs, Resources& busy, const ClusterState& state, const Hardware& hardware,
                    Facts& facts)
{
    std::size_t fitting = 0;
    for (; fitting < jobs.size(); ++fitting) {
        const auto held = heldWhileSuspended(*jobs[fitting], *state.config);
        busy -= held;
        if (!canResume(*jobs[fitting], busy, state, hardware)) {
            busy += held;
            break;
        }
        busy += jobs[fitting]->allocation.resources;
    }
    for (const auto* job : std::span(jobs).first(fitting)) {
        if (fitting == jobs.size()) {
            facts.emplace_back(JobResumed{job->id});
        } else {
            busy -= job->allocation.resources;
            busy += heldWhileSuspended(*job, *state.config);
        }
    }
}

void resumeJobs(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    auto ids = state.index.suspended;
    std::erase_if(ids, [&](JobId id) { return !state.job(id).resumesAutomatically; });
    if (ids.empty())
        return;
    auto busy = state.index.busy;
    // The job that started last resumes first, because it may itself have preempted the others.
    std::ranges::sort(ids, std::greater(), [&](JobId id) { return state.job(id).startNumber; });
    for (const JobId id : ids) {
        auto components = componentsOf(state.job(id), state);
        std::erase_if(components, [](const Job* component) { return !component->isSuspended(); });
        if (components.front()->id == id)
            resumeTogether(components, busy, state, hardware, facts);
    }
}

void removeJobsPastDeadline(const ClusterState& state, Facts& facts)
{
    for (const JobId id : state.index.withDeadline) {
        if (latestStartOf(*state.job(id).request) >= state.now)
            break;
        facts.emplace_back(JobEnded{id, JobState::Deadline, 1});
    }
}

} // namespace

Facts automaticChanges(SchedulerTables& tables)
{
    const auto& state = tables.state();
    const auto& hardware = tables.hardware();
    // Only one kind of change is returned at a time, because each alters the state that the next would read.
    Facts facts;
    updateReservations(state, facts);
    if (facts.empty())
        removeJobsPastDeadline(state, facts);
    if (facts.empty())
        keepComponentsTogether(state, facts);
    if (facts.empty())
        endGraceTimes(state, facts);
    if (facts.empty())
        reviewUsage(tables, facts);
    if (facts.empty())
        advanceBlockBoots(state, hardware, facts);
    if (facts.empty())
        advanceNodeBoots(state, hardware, facts);
    if (auto* dependencies = facts.empty() ? tables.dependencies() : nullptr)
        dependencies->update(facts);
    if (facts.empty())
        resumeJobs(state, hardware, facts);
    if (facts.empty())
        updateTimeSlices(state, facts);
    if (facts.empty())
        startWaitingSteps(state, facts);
    if (facts.empty())
        recalculatePriorities(tables, facts);
    return facts;
}

} // namespace toroid
