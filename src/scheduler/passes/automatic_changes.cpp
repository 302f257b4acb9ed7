// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/suspended_memory.h"
#include "scheduler/machine/block_manager.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/machine/power_budget.h"
#include "scheduler/machine/step_manager.h"
#include "scheduler/passes/scheduler.h"
#include "scheduler/plan/demand.h"
#include "scheduler/tables/scheduler_tables.h"

namespace toroid {
namespace {

/// Ends the running jobs of reservations that are over, and holds the waiting jobs of those that don't repeat.
void closeReservations(const ClusterState& state, Facts& facts)
{
    for (auto reservation : state.reservations) {
        if (reservation.span.until > state.now)
            continue;
        const auto next = reservation.occurrenceAfter(state.now);
        for (const auto* job : state.jobs.all()) {
            if (job->request->reservation != reservation.name || job->isFinished())
                continue;
            if (!job->isPending()) {
                facts.emplace_back(JobEnded{job->id, JobState::Timeout});
            } else if (!next) {
                facts.emplace_back(JobHeld{job->id, Hold::Admin});
                facts.emplace_back(JobWaiting{job->id, WaitReason::ReservationDeleted});
            }
        }
        reservation.span = next.value_or(reservation.span);
        facts.push_back(next ? Fact(ReservationChanged{reservation}) : Fact(ReservationDeleted{reservation.name}));
    }
}

/// Checks HBM against each node's present mode, because Hardware knows only the most that a node can have.
bool hasEnoughHbm(const Resources& jobResources, const Resources& busy, const ClusterState& state)
{
    return !state.config->modes.isKnl || std::ranges::all_of(jobResources.shares, [&](const NodeShare& share) {
        const auto* used = busy.shareOf(share.node);
        return used == nullptr
               || share.gres[hbmGres] + used->gres[hbmGres] <= state.currentNodeConfig(share.node).gres[hbmGres];
    });
}

void resumeJobs(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    if (state.index.suspended.empty())
        return;
    auto busy = state.index.busy;
    // The job that started last resumes first, because it may itself have preempted the others.
    auto ids = state.index.suspended;
    std::ranges::sort(ids, std::greater(), [&](JobId id) { return state.job(id).startNumber; });
    for (const JobId id : ids) {
        const auto& job = state.job(id);
        const auto& resources = job.allocation.resources;
        const PowerBudget power(state);
        const TimeSpan longestRun{state.now, state.now + std::min(job.terms.timeLimit, longestDuration)};
        const bool hasPower =
            !power.isLimited() || resources.watts + busy.watts <= power.unreservedWatts(*job.request, longestRun);
        const auto held = heldWhileSuspended(job, *state.config);
        busy -= held;
        if (job.resumesAutomatically && hasPower && hardware.hasRoomFor(resources, busy)
            && hasEnoughHbm(resources, busy, state)
            && licencesAreFree(resources.licences, busy.licences, *state.config)) {
            busy += resources;
            facts.emplace_back(JobResumed{id});
        } else {
            busy += held;
        }
    }
}

void recalculatePriorities(SchedulerTables& tables, Facts& facts)
{
    const auto& state = tables.state();
    if (!state.timers.priorities || *state.timers.priorities > state.now)
        return;
    auto& calculator = tables.priorities();
    const auto ineligible = calculator.beginRecalculation() ? tables.queue().ineligible() : QueueEntries();
    PrioritiesChanged changes;
    for (const auto entries : {tables.queue().eligible(), ineligible}) {
        for (const auto& entry : entries) {
            const auto& job = state.job(entry->firstId());
            const auto priority = job.terms.priorityIsFixed ? job.terms.priority : calculator.priorityOf(job);
            if (priority != job.terms.priority) {
                std::ranges::copy(entry->ids(), std::back_inserter(changes.ids));
                changes.priorities.resize(changes.ids.size(), priority);
            }
        }
    }
    if (!changes.ids.empty())
        facts.emplace_back(std::move(changes));
}

} // namespace

Facts automaticChanges(SchedulerTables& tables)
{
    const auto& state = tables.state();
    const auto& hardware = tables.hardware();
    // Only one kind of change is returned at a time, because each alters the state that the next would read.
    Facts facts;
    closeReservations(state, facts);
    if (facts.empty())
        advanceBlockBoots(state, hardware, facts);
    if (facts.empty())
        advanceNodeBoots(state, hardware, facts);
    if (auto* dependencies = facts.empty() ? tables.dependencies() : nullptr)
        dependencies->update(facts);
    if (facts.empty())
        resumeJobs(state, hardware, facts);
    if (facts.empty())
        startWaitingSteps(state, facts);
    if (facts.empty())
        recalculatePriorities(tables, facts);
    return facts;
}

} // namespace toroid
