// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/statistics.h"

namespace toroid {

/// The end of a run after which the job was requeued.
struct EarlierRun {
    Time ended;
    JobState state = JobState::Requeued;
    int exitCode = 0;
};

/// A row of squeue or sacct: a job, an array task, or all pending tasks of an array.
struct ObservedJob {
    /// The job's id, or the array's id for tasks.
    JobId id = 0;
    /// Slurm's JobIdRaw. It differs from `id` for an array task that has a job record of its own.
    JobId rawId = 0;
    ArraySpec tasks;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;

    /// A completing job counts as running, because Slurm doesn't yet say how it has ended.
    JobState state = JobState::Pending;
    bool isCompleting = false;
    WaitReason reason = WaitReason::None;
    /// Slurm's wording, if `reason` is Other.
    std::string otherReason;
    Hold hold = Hold::None;
    Dependencies dependencies;
    /// Older releases of sacct don't report restarts.
    std::optional<int> restarts;
    int exitCode = 0;
    int signal = 0;
    /// What an ended job has used, if sacct was asked in this poll. All its CPU time counts as the user's.
    std::optional<Measurement> measured;
    /// The job's earlier runs, oldest first. They are known only if sacct was asked.
    std::vector<EarlierRun> earlierRuns;

    Time submitted;
    /// For a pending job, `start` and `nodes` are what Slurm expects.
    std::optional<Time> start;
    Bitset nodes;
    std::optional<Time> ended;

    [[nodiscard]] bool hasStarted() const { return start && state != JobState::Pending; }
};

/// The nodes whose state has each of sinfo's marks for power saving and reboots.
struct ObservedNodeFlags {
    Bitset poweredDown;
    Bitset poweringDown;
    Bitset poweringUp;
    Bitset powerDownRequested;
    Bitset rebootRequested;
};

/// What one poll saw of a real cluster.
struct Observation {
    /// When the poll began, by the cluster's clock.
    Time time;
    std::shared_ptr<const ClusterConfig> config;
    /// The status of each node.
    std::vector<NodeStatus> statuses;
    /// What is in use on each node, or empty if that is unknown.
    std::vector<NodeShare> used;
    /// Whether jobs may be running that `jobs` doesn't list, as with PrivateData=jobs.
    bool mayHaveUnlistedJobs = false;
    std::vector<Reservation> reservations;
    std::vector<ObservedJob> jobs;
    /// Only some polls read the usage and the statistics.
    std::optional<std::vector<Usage>> usage;
    std::optional<Statistics> statistics;
    /// If more time than this has passed since the last poll, the recording has a gap.
    Seconds maxPollGap = unlimited;
    /// squeue lists a job for this long after its end. It is the cluster's MinJobAge, which `config` leaves out.
    Seconds minJobAge = unlimited;
    ObservedNodeFlags flags;
};

} // namespace toroid
