// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"
#include "scheduler/passes/scheduler.h"

namespace toroid {

/// Plays a copy of a cluster forward under the real scheduler, with every job running to its limit and no new ones.
/// Copies are cheap, and go on independently. The hardware must outlive it.
class ForwardSimulation {
public:
    ForwardSimulation(ClusterState state, const Hardware& hardware);

    [[nodiscard]] const ClusterState& state() const { return m_state; }

    /// Gives the job, or an array's first task. The scheduler doesn't see it before startOf().
    Result<JobId> submit(const JobRequest& request, const Actor& actor);
    Result<> change(const UpdateJob& update);

    /// Leaves out the waiting jobs that can't get ahead of this one, which saves most of the work in a long queue.
    void dropJobsBehind(JobId id);

    /// Plays on until the job starts or is planned. It gives up after `latest`, or once the passes have looked at
    /// about `effort` jobs.
    std::optional<Forecast> startOf(JobId id, Time latest, int effort);

    /// Lets the scheduler react, and moves on to the next thing that happens. False if nothing does up to `latest`.
    bool step(Time latest);
    /// When each job first started in the rehearsal.
    [[nodiscard]] const std::map<JobId, Time>& starts() const { return m_starts; }

private:
    void happen(Fact fact);
    [[nodiscard]] std::optional<Trigger> nextChange(Time latest);

    ClusterState m_state;
    const Hardware* m_hardware;
    Trigger m_trigger = Trigger::OtherChange;
    std::map<JobId, Time> m_starts;
};

/// The highest PriorityTier among the job's partitions.
int tierOf(const Job& job, const ClusterState& state);

} // namespace toroid
