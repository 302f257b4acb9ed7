// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/execution.h"
#include "cluster/interconnect.h"
#include "cluster/job_reference.h"
#include "cluster/job_request.h"
#include "cluster/resources.h"
#include "slurmtext/job_state.h"

#include <memory>

namespace toroid {

enum class WaitReason : std::uint8_t {
    None = 0,
    Resources = 1,
    Priority = 2,
    HeldByUser = 3,
    HeldByAdmin = 4,
    BeginTime = 5,
    PartitionDown = 6,
    PartitionInactive = 7,
    PartitionTimeLimit = 8,
    PartitionNodeLimit = 9,
    NodesUnavailable = 10,
    Dependency = 11,
    DependencyNeverSatisfied = 12,
    Licences = 13,
    /// Its own reservation hasn't begun.
    Reservation = 14,
    ReservedForMaintenance = 15,
    ReservedForOthers = 16,
    ReservationDeleted = 17,
    ArrayThrottle = 18,
    /// Of an association or a QOS; Job::brokenLimit names it.
    Limit = 19,
    AccountNotAllowed = 20,
    QosNotAllowed = 21,
    /// No set of the partition's nodes would do, even if all were up.
    BadConstraints = 22,
    FrontEndDown = 23,
    PowerNotAvailable = 24,
    PowerReserved = 25,
    /// One of a real cluster's that isn't modelled; Job::brokenLimit has Slurm's words.
    Other = 26,
};

enum class Hold : std::uint8_t { None = 0, User = 1, Admin = 2 };

/// One of the partitions that a job names.
struct PartitionOption {
    std::string partition;
    JobSize size;
    Seconds timeLimit = unlimited;

    bool operator==(const PartitionOption&) const = default;
};

/// What admission made of a request.
struct JobTerms {
    std::string partition;
    JobSize size;
    Seconds timeLimit = unlimited;
    std::uint32_t priority = 0;
    /// An administrator has set the priority, so it isn't recalculated.
    bool priorityIsFixed = false;
    std::string account;
    std::string qos;
    /// How long it may run past its limit.
    Seconds overTime{};
    /// What a second of it costs in fair-share usage: for the request while it waits, then for what it was given.
    std::int64_t billing = 0;
    /// For a job that names several partitions, highest tier first. Until it starts in one, `partition` lists them
    /// all and the size and limit are the first's.
    std::vector<PartitionOption> options;

    bool operator==(const JobTerms&) const = default;
};

struct ArrayTask {
    JobId arrayId = 0;
    int index = 0;
    int throttle = 0;
    /// Slurm's JobIDRaw: the array's id until the task starts, then one of its own unless it is the last.
    JobId rawId = 0;

    bool operator==(const ArrayTask&) const = default;
};

/// A step that `srun --jobid` has added. The step that sbatch or srun makes with its job is implied by the kind.
struct Step {
    int number = 0;
    std::string name;
    JobState state = JobState::Running;
    int exitCode = 0;
    Time started;
    std::optional<Time> ended;
    std::string nodeList;
    int computeNodes = 0;
    int tasks = 0;
    std::int64_t cpus = 0;
    /// When it will end by itself in emulation, and how.
    std::optional<Time> dueAt;
    JobState dueState = JobState::Completed;
    /// On a torus, its c-nodes by the machine's numbers; empty if it has all of the job's.
    Bitset subBlock;
    /// Whether the free cache pages of its NUMA nodes are sorted before it starts.
    bool sortsMemory = false;
    /// In the order of `nodeList`; empty on a torus.
    std::vector<int> tasksPerNode;
    /// Its `--network`, and what the switch has granted. A step that is `Pending` waits for that, since `started`.
    std::string network;
    std::vector<NetworkGrant> grants;
    Measurement measured;

    bool operator==(const Step&) const = default;
};

/// Where and when the scheduler means to start a waiting job.
struct PlannedStart {
    Time time;
    Resources resources;

    bool operator==(const PlannedStart&) const = default;
};

struct Job {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
    JobState state = JobState::Pending;
    WaitReason reason = WaitReason::None;
    Hold hold = Hold::None;
    Time submitted;
    /// Set while a begin time, or the pause after a requeue, keeps the job back.
    std::optional<Time> deferredUntil;
    std::optional<PlannedStart> planned;

    std::optional<Time> started;
    std::optional<Time> ended;
    Allocation allocation;
    bool backfilled = false;
    /// Counts the cluster's starts, and so orders jobs that end in the same second.
    std::int64_t startNumber = 0;
    int exitCode = 0;
    int restarts = 0;

    std::optional<ArrayTask> task;
    Dependencies dependencies;
    /// Since when no hold, begin time or dependency has kept it back.
    std::optional<Time> eligibleSince;
    std::string brokenLimit;
    /// A suspended job holds no resources. One that `resumes` goes on as soon as those it had are free.
    std::optional<Time> suspendedSince;
    Seconds suspendedFor{};
    bool resumes = false;
    std::vector<Step> steps;
    Measurement measured;

    /// What users call it: `7`, or `7_3`. Show this and never `id`, which for a task is internal.
    [[nodiscard]] JobReference reference() const
    {
        return task ? JobReference{task->arrayId, task->index} : JobReference{id};
    }
    [[nodiscard]] std::string label() const { return formatJobReference(reference()); }
    [[nodiscard]] bool isIn(std::string_view partition) const;
    [[nodiscard]] bool isSuspended() const { return state == JobState::Suspended; }

    [[nodiscard]] bool isPending() const { return state == JobState::Pending; }
    [[nodiscard]] bool isRunning() const { return state == JobState::Running; }
    [[nodiscard]] bool isFinished() const { return !isPending() && !isRunning() && !isSuspended(); }
    [[nodiscard]] bool isConfiguring() const { return isRunning() && allocation.overhead.isConfiguring; }
    [[nodiscard]] JobState shownState() const { return isConfiguring() ? JobState::Configuring : state; }
    /// The time from its start to its end that isn't run time.
    [[nodiscard]] Seconds idleTime() const
    {
        return suspendedFor + allocation.overhead.before + allocation.overhead.after;
    }
    [[nodiscard]] const JobSize& size() const { return started ? allocation.size : terms.size; }
    [[nodiscard]] Seconds elapsed(Time now) const
    {
        return started ? suspendedSince.value_or(ended.value_or(now)) - *started - suspendedFor : Seconds();
    }

    /// When a job that has started runs into its limit.
    [[nodiscard]] Time deadline() const { return started.value_or(submitted) + idleTime() + terms.timeLimit; }

    /// How it goes in emulation, as its request says.
    [[nodiscard]] std::optional<Seconds> trueRunTime() const;
    [[nodiscard]] int trueExitCode() const;

    /// The real start, else the planned one.
    [[nodiscard]] std::optional<Time> expectedStart() const;

    /// The real end, else the one that the limit gives.
    [[nodiscard]] std::optional<Time> expectedEnd() const;

    /// Requests count as equal only if they are one object.
    bool operator==(const Job&) const = default;
};

/// Slurm's word for why the job waits, or why it ended badly.
std::string_view reasonNameOf(const Job& job);

/// Nothing for a word that isn't modelled.
std::optional<WaitReason> parseWaitReason(std::string_view word);

} // namespace toroid
