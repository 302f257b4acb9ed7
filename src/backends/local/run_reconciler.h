// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/event.h"
#include "launch/spool.h"

namespace toroid {

/// Keeps the runs in a spool in step with a cluster's state. All that it knows is in those two, so it can be killed
/// between any two of its system calls: a job's start is committed before its run is made, and its end before the run
/// is removed.
class RunReconciler {
public:
    /// Picks up the runs that are there.
    RunReconciler(Spool spool, CgroupHomes cgroups);

    [[nodiscard]] bool isEmpty() const { return m_runs.empty(); }

    /// Removes the runs as belonging to another file, whose processes are none of its business. It fails if one lives.
    Result<> disown();

    /// What has happened to the runs that the state doesn't know yet, in order of time.
    /// `clockLead` is how far `now` is ahead of the system clock, by which the jobs' ends are noted.
    [[nodiscard]] std::vector<Event> news(const ClusterState& state, Time now, Seconds clockLead);
    /// For a state that is committed: starts, changes, ends and removes runs to match it.
    void follow(const ClusterState& state);
    void signal(const SignalJobs& command, const ClusterState& state);

private:
    struct Run {
        RunOrder order;
        DesiredRunState wishes;
        std::optional<Outcome> outcome;
        /// Its outcome has been among the news.
        bool isReported = false;
    };

    [[nodiscard]] static const Job* jobOf(const Run& run, const ClusterState& state);
    void lookAt(Run& run, Time now) const;
    void addStepNews(const Run& run, const Job& job, Time now, Seconds clockLead, std::vector<Event>& events) const;
    void prepare(const Job& job, const ClusterState& state);
    void wish(Run& run, const DesiredRunState& wishes) const;
    [[nodiscard]] bool mustWait(const Run& run) const;

    Spool m_spool;
    CgroupHomes m_cgroups;
    /// By Job::startNumber.
    std::map<std::int64_t, Run> m_runs;
};

} // namespace toroid
