// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/statistics.h"

namespace toroid {

/// How a run ended that its job was requeued after.
struct EarlierRun {
    Time ended;
    JobState state = JobState::Requeued;
    int exitCode = 0;
};

/// A row of squeue or sacct: a job, a task, or the waiting tasks of an array.
struct ObservedJob {
    /// For tasks, the array's.
    JobId id = 0;
    JobId rawId = 0;
    ArraySpec tasks;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;

    /// One that is completing counts as running, as Slurm doesn't yet say how it has ended.
    JobState state = JobState::Pending;
    bool isCompleting = false;
    WaitReason reason = WaitReason::None;
    std::string otherReason;
    Hold hold = Hold::None;
    Dependencies dependencies;
    /// Older releases of sacct don't count them.
    std::optional<int> restarts;
    int exitCode = 0;
    int signal = 0;
    /// Oldest first, as far as accounting was asked and knows.
    std::vector<EarlierRun> earlierRuns;

    Time submitted;
    /// For a waiting job, these two are Slurm's plan.
    std::optional<Time> start;
    Bitset nodes;
    std::optional<Time> ended;

    [[nodiscard]] bool hasStarted() const { return start && state != JobState::Pending; }
};

/// A real cluster at one poll.
struct Observation {
    /// By the cluster's clock, as the poll began.
    Time time;
    std::shared_ptr<const ClusterConfig> config;
    /// One for each node.
    std::vector<NodeStatus> statuses;
    /// Likewise, if it is known what is in use of them.
    std::vector<NodeShare> used;
    /// Whether jobs may be running that aren't among those below.
    bool mayLackJobs = false;
    std::vector<Reservation> reservations;
    std::vector<ObservedJob> jobs;
    /// These two are read only now and then.
    std::optional<std::vector<Usage>> usage;
    std::optional<Statistics> statistics;
    /// If more than this has passed since the poll before, nothing was watching for a while.
    Seconds longestSilence = unlimited;
    /// How long squeue shows a job after its end: the cluster's MinJobAge, which the configuration doesn't have.
    Seconds endsShownFor = unlimited;
};

} // namespace toroid
