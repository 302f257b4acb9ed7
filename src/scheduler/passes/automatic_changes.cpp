// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/block_manager.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/machine/power_budget.h"
#include "scheduler/machine/step_manager.h"
#include "scheduler/passes/scheduler.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/dependencies.h"
#include "scheduler/priority/priority.h"

namespace toroid {
namespace {

/// Jobs end with their reservation. Those that still wait for one that won't come again are held.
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

/// The hardware knows the most HBM that a node can have, and not its present mode.
bool hbmSuffices(const Resources& wanted, const Resources& busy, const ClusterState& state)
{
    return !state.config->modes.isKnl || std::ranges::all_of(wanted.shares, [&](const NodeShare& share) {
        const auto* used = busy.shareOf(share.node);
        return used == nullptr
               || share.gres[hbmGres] + used->gres[hbmGres] <= state.nodeAsItIs(share.node).gres[hbmGres];
    });
}

void resumeJobs(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    if (state.index.suspended.empty())
        return;
    auto busy = state.index.busy;
    // The last to start goes first: it may itself have preempted the others.
    auto ids = state.index.suspended;
    std::ranges::sort(ids, std::greater(), [&](JobId id) { return state.job(id).startNumber; });
    for (const JobId id : ids) {
        const auto& job = state.job(id);
        const auto& resources = job.allocation.resources;
        const PowerBudget power(state);
        const TimeSpan rest{state.now, state.now + std::min(job.terms.timeLimit, longestDuration)};
        const bool hasPower =
            !power.isLimited() || resources.watts + busy.watts <= power.unreserved(*job.request, rest);
        if (job.resumes && hasPower && hardware.hasRoomFor(resources, busy) && hbmSuffices(resources, busy, state)
            && licencesAreFree(resources.licences, busy.licences, *state.config)) {
            busy += resources;
            facts.emplace_back(JobResumed{id});
        }
    }
}

void recalculatePriorities(const ClusterState& state, Facts& facts)
{
    if (!state.timers.priorities || *state.timers.priorities > state.now)
        return;
    const PriorityCalculator calculator(state);
    PrioritiesChanged changes;
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        const auto priority =
            job.terms.priorityIsFixed ? job.terms.priority : calculator.factorsOf(job).priority(state.config->priority);
        if (priority != job.terms.priority) {
            changes.ids.push_back(id);
            changes.priorities.push_back(priority);
        }
    }
    if (!changes.ids.empty())
        facts.emplace_back(std::move(changes));
}

} // namespace

Facts automaticChanges(const ClusterState& state, const Hardware& hardware)
{
    // One kind at a time, as each changes what the next would see.
    Facts facts;
    closeReservations(state, facts);
    if (facts.empty())
        tendBlocks(state, hardware, facts);
    if (facts.empty())
        tendNodes(state, hardware, facts);
    if (facts.empty())
        settleDependencies(state, facts);
    if (facts.empty())
        resumeJobs(state, hardware, facts);
    if (facts.empty())
        startWaitingSteps(state, facts);
    if (facts.empty())
        recalculatePriorities(state, facts);
    return facts;
}

} // namespace toroid
