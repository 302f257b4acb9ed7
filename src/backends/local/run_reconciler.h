// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/event.h"
#include "launch/spool.h"

namespace toroid {

/// Makes the run folders in a spool match a cluster's state. Everything that it knows is in those folders or in the
/// state, so the server can be killed at any point. A job's start is committed before its folder is created, and its
/// end is committed before the folder is removed.
class RunReconciler {
public:
    /// Picks up the runs that are already in the spool.
    RunReconciler(Spool spool, CgroupParents cgroups);

    [[nodiscard]] bool isEmpty() const { return m_runs.empty(); }

    /// Removes all run folders, for when the .toroid file isn't the one that started the runs. It touches no process,
    /// and fails if a run's supervisor is still alive.
    Result<> discardRuns();

    /// Returns the ends of jobs and steps that aren't in the state yet, in order of time. Supervisors note ends by the
    /// system clock, and `clockLead` is how far `now` is ahead of it.
    [[nodiscard]] std::vector<Event> collectChanges(const ClusterState& state, Time now, Seconds clockLead);
    /// Starts, changes, ends and removes runs to match the state, which must be committed.
    void reconcile(const ClusterState& state);
    void signal(const SignalJobs& command, const ClusterState& state);

private:
    struct Run {
        RunSpec spec;
        DesiredRunState desiredState;
        std::optional<Outcome> outcome;
        /// Whether collectChanges() has returned the outcome.
        bool isReported = false;
    };

    [[nodiscard]] static const Job* jobOf(const Run& run, const ClusterState& state);
    void readOutcome(Run& run, Time now) const;
    void addStepEnds(const Run& run, const Job& job, Time now, Seconds clockLead, std::vector<Event>& events) const;
    void prepareRun(const Job& job, const ClusterState& state);
    void setDesiredState(Run& run, const DesiredRunState& desiredState) const;
    [[nodiscard]] bool mustWaitForEndedRun(const Run& run) const;

    Spool m_spool;
    CgroupParents m_cgroups;
    /// The runs by Job::startNumber.
    std::map<std::int64_t, Run> m_runs;
};

} // namespace toroid
