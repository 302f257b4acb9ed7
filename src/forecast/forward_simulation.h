// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"
#include "scheduler/passes/scheduler.h"

namespace toroid {

/// Runs a copy of a cluster forward under the real scheduler. Every job runs to its time limit, and no new job arrives.
/// A simulation is cheap to copy, and copies are independent. The hardware must outlive it.
class ForwardSimulation {
public:
    ForwardSimulation(ClusterState state, const Hardware& hardware);
    ForwardSimulation(const ForwardSimulation& other);
    ForwardSimulation& operator=(const ForwardSimulation&) = delete;
    ~ForwardSimulation();

    [[nodiscard]] const ClusterState& state() const { return m_state; }

    /// Returns the id of the job, or of an array's first task. The scheduler first sees the job in startOf().
    Result<JobId> submit(const JobRequest& request, const Actor& actor);
    Result<> change(const UpdateJob& update);

    /// Cancels the waiting jobs that can't get ahead of this one, which saves most of the work in a long queue.
    void dropJobsBehind(JobId id);

    /// Runs until the job starts or gets a planned start. Gives up after `latest`, or once the passes have tested about
    /// `jobBudget` jobs.
    std::optional<Forecast> startOf(JobId id, Time latest, int jobBudget);

    /// Runs the scheduler, then moves the clock to the next event. Returns false if there is none up to `latest`.
    bool step(Time latest);

    struct Start {
        Time time;
        /// The time from then until the job runs.
        Seconds bootWait{};
    };
    /// Returns each job's first start in this simulation.
    [[nodiscard]] const std::map<JobId, Start>& starts() const { return m_starts; }

private:
    void applyFact(Fact fact);
    /// Moves the clock to the next timer, begin time or job end, and applies it. Returns nothing if that is after
    /// `latest`.
    [[nodiscard]] std::optional<Trigger> advanceToNextEvent(Time latest);

    ClusterState m_state;
    std::unique_ptr<SchedulerTables> m_tables;
    Trigger m_trigger = Trigger::OtherChange;
    std::map<JobId, Start> m_starts;
};

} // namespace toroid
