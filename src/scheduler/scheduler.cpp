// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/scheduler.h"

#include "scheduler/policies.h"

namespace toroid {
namespace {

/// Slurm's periodic passes keep their phase, but one that would find nothing changed is left out.
void wakeAtNextTick(std::optional<Time>& timer, Seconds interval, const ClusterState& state)
{
    if (!timer)
        timer = roundedUp(state.now + Seconds(1), interval, state.origin);
}

void scheduleAsSlurm(Pass& pass, Trigger trigger, PassTimers& timers)
{
    const auto& state = pass.state();
    const auto& config = state.config->scheduler;
    const bool mainIsDue = timers.main && *timers.main <= state.now;
    bool needsMain = false;
    bool needsBackfill = true;

    if (trigger != Trigger::Timer) {
        needsMain = config.defer
                    || startInOrder(pass, {config.quickDepth, config.mainMaxStarts}, trigger == Trigger::OtherChange);
    } else if (mainIsDue) {
        timers.main.reset();
        const bool cutShort = startInOrder(pass, {0, config.mainMaxStarts}, true);
        needsMain = cutShort;
        needsBackfill = pass.startedCount() > 0;
    } else {
        timers.backfill.reset();
        const bool cutShort = backfillWindow(pass, config);
        needsBackfill = cutShort && pass.startedCount() > 0;
    }

    const bool jobsWait = std::ssize(pass.queue()) > pass.startedCount();
    if (jobsWait && needsMain)
        wakeAtNextTick(timers.main, config.mainInterval, state);
    if (jobsWait && needsBackfill && config.backfill)
        wakeAtNextTick(timers.backfill, config.backfillInterval, state);
}

} // namespace

Facts schedule(const ClusterState& state, const Hardware& hardware, Trigger trigger)
{
    if (state.index.queue.empty() && trigger != Trigger::Timer)
        return {};

    Pass pass(state, hardware);
    PassTimers timers;
    switch (state.config->scheduler.policy) {
    case Policy::Fcfs: startInOrder(pass, {}, trigger == Trigger::OtherChange); break;
    case Policy::Easy: backfillEasy(pass); break;
    case Policy::Conservative:
        timers.main = backfillConservative(pass, trigger == Trigger::JobEnded || trigger == Trigger::OtherChange);
        break;
    case Policy::Slurm:
        timers = state.timers;
        scheduleAsSlurm(pass, trigger, timers);
        break;
    }

    auto facts = pass.takeFacts();
    if (timers != state.timers)
        facts.emplace_back(timers);
    return facts;
}

} // namespace toroid
