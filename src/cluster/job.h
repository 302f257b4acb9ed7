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
    /// The job's reservation hasn't begun.
    Reservation = 14,
    ReservedForMaintenance = 15,
    ReservedForOthers = 16,
    ReservationDeleted = 17,
    ArrayThrottle = 18,
    /// A limit of an association or a QOS is reached. Job::slurmReasonName names it.
    Limit = 19,
    AccountNotAllowed = 20,
    QosNotAllowed = 21,
    /// No set of the partition's nodes would satisfy the job, even if all were up.
    BadConstraints = 22,
    FrontEndDown = 23,
    PowerNotAvailable = 24,
    PowerReserved = 25,
    /// A real cluster gave a reason that Toroid doesn't model. Job::slurmReasonName has Slurm's wording.
    Other = 26,
};

enum class Hold : std::uint8_t { None = 0, User = 1, Admin = 2 };

/// One of several partitions that a job names, with the size and time limit that the job would have there.
struct PartitionOption {
    std::string partition;
    JobSize size;
    Seconds timeLimit = unlimited;
    /// Set if the job names several QOS. It then has an option for each QOS in each partition.
    std::string qos;

    bool operator==(const PartitionOption&) const = default;
};

/// The terms on which the cluster accepted a job: its effective partition, size, time limit, priority and account.
/// JobRequest is what the user asked for; these are the values after defaults and rounding, which the scheduler uses.
struct JobTerms {
    std::string partition;
    JobSize size;
    Seconds timeLimit = unlimited;
    std::uint32_t priority = 0;
    /// An administrator has set the priority, so it isn't recalculated.
    bool priorityIsFixed = false;
    std::string account;
    std::string qos;
    /// How long the job may run past its time limit.
    Seconds overTime{};
    /// The job's billing TRES, which is what one second of it adds to fair-share usage. It is based on the request
    /// while the job waits, and on the allocation afterwards.
    std::int64_t billing = 0;
    /// The partitions of a job that names several, highest tier first. Until the job starts, `partition` lists them
    /// all, and `size` and `timeLimit` are those of the first.
    std::vector<PartitionOption> candidatePartitions;
    /// The one of several reservations, or the magnetic one, in which the scheduler tries the job. The start moves it
    /// into the request.
    std::string reservation;
    /// An administrator has raised the time limit, so MaxWall and GrpWall don't apply.
    bool isExemptFromWallLimits = false;
    /// The job's QOS holds it back, because its user's fair-share factor is below the UsageThreshold.
    bool isBelowUsageThreshold = false;
    /// Under a limit such as MaxJobsAccrue, the job gains priority with age only once it has a place, and from then on.
    bool waitsToAccrue = false;
    std::optional<Time> accruesSince;

    /// Returns the job's QOS or, while `qos` lists several, the one with the highest priority.
    [[nodiscard]] const std::string& firstQos() const
    {
        return candidatePartitions.empty() || candidatePartitions.front().qos.empty() ? qos
                                                                                      : candidatePartitions.front().qos;
    }

    bool operator==(const JobTerms&) const = default;
};

struct ArrayTask {
    JobId arrayId = 0;
    int index = 0;
    /// The `%N` of `--array`: how many tasks may run at once; 0 for no limit.
    int throttle = 0;
    /// Slurm's JobIDRaw. It is the array's id until the task starts. The task then gets an id of its own, unless it is
    /// the last to start.
    JobId rawId = 0;

    bool operator==(const ArrayTask&) const = default;
};

/// The number of the step in which a batch script runs.
constexpr int batchStep = -1;

/// A step that `srun --jobid` added, or that an import found. Otherwise the step that sbatch or srun creates with its
/// job isn't stored; JobKind implies it.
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
    /// When an emulated step will end by itself, and in which state.
    std::optional<Time> dueAt;
    JobState dueState = JobState::Completed;
    /// On a torus, the step's machine-wide c-node numbers. Empty if it has all of the job's.
    Bitset subBlock;
    /// `--mem-bind=sort`: whether the free cache pages of the step's NUMA nodes are sorted before it starts.
    bool sortsMemory = false;
    /// The task count of each node in `nodeList`. Empty on a torus.
    std::vector<int> tasksPerNode;
    /// The step's `--network`, and the switch resources granted for it. A `Pending` step has been waiting for them
    /// since `started`.
    std::string network;
    std::vector<AdapterAllocation> adapterAllocations;
    Measurement measured;
    /// sacct's TotalCPU, if an imported step's row has it.
    std::optional<std::int64_t> totalCpuMilliseconds;

    bool operator==(const Step&) const = default;
};

/// Where and when the scheduler means to start a waiting job.
struct PlannedStart {
    Time time;
    Resources resources;

    bool operator==(const PlannedStart&) const = default;
};

inline std::optional<int> hetOffsetOf(const std::optional<HetComponent>& component)
{
    return component ? std::optional(component->offset) : std::nullopt;
}

struct Job {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
    JobState state = JobState::Pending;
    WaitReason reason = WaitReason::None;
    Hold hold = Hold::None;
    Time submitted;
    /// Set while the job waits for its begin time, or for the pause after a requeue.
    std::optional<Time> deferredUntil;
    std::optional<PlannedStart> planned;

    std::optional<Time> started;
    std::optional<Time> ended;
    Allocation allocation;
    bool backfilled = false;
    /// Numbers all job starts on the cluster from 1, so it identifies the job's current run. It also orders jobs that
    /// end in the same second.
    std::int64_t startNumber = 0;
    int exitCode = 0;
    int restarts = 0;

    std::optional<ArrayTask> arrayTask;
    Dependencies dependencies;
    /// Since when the job has had no hold, begin time or dependency to wait for.
    std::optional<Time> eligibleSince;
    /// Slurm's name for the reason, such as `QOSMaxJobsPerUserLimit`, if `reason` is Limit or Other.
    std::string slurmReasonName;
    /// Slurm's name for the last reason that was neither a hold, Priority nor Resources. sacct shows it.
    std::string lastBlockingReason;
    /// A suspended job holds only what heldWhileSuspended() says. If `resumesAutomatically` is set, it continues as
    /// soon as its former resources are free.
    std::optional<Time> suspendedSince;
    Seconds suspendedFor{};
    bool resumesAutomatically = false;
    std::vector<Step> steps;
    Measurement measured;
    /// Gang scheduling has suspended the job, which keeps all its resources and waits for its next turn.
    bool waitsForTimeSlice = false;
    std::optional<Time> lastResumed;
    /// How long the job had run when the usage of its association, and of its QOS, was last reset.
    Seconds elapsedAtUsageReset{};
    Seconds elapsedAtQosReset{};

    /// The job as users name it: `7`, `7_3` or `7+1`. Always show this, because a task's `id` is internal.
    [[nodiscard]] JobReference userFacingId() const
    {
        return arrayTask ? JobReference{arrayTask->arrayId, arrayTask->index}
                         : JobReference{id, std::nullopt, request ? hetOffsetOf(request->hetComponent) : std::nullopt};
    }
    [[nodiscard]] std::string label() const { return formatJobReference(userFacingId()); }
    [[nodiscard]] bool isHetComponent() const { return request->hetComponent.has_value(); }
    /// Slurm's HetJobId: the id of the first component. For any other job it is the job's own id.
    [[nodiscard]] JobId hetLeaderId() const
    {
        return id - static_cast<JobId>(hetOffsetOf(request->hetComponent).value_or(0));
    }
    /// Slurm's HetJobIdSet, such as `7-9`. Empty for any other job.
    [[nodiscard]] std::string hetIdSet() const;
    [[nodiscard]] bool isIn(std::string_view partition) const;
    [[nodiscard]] bool isSuspended() const { return state == JobState::Suspended; }

    [[nodiscard]] bool isPending() const { return state == JobState::Pending; }
    [[nodiscard]] bool isRunning() const { return state == JobState::Running; }
    [[nodiscard]] bool isFinished() const { return !isPending() && !isRunning() && !isSuspended(); }
    [[nodiscard]] bool isConfiguring() const { return isRunning() && allocation.overhead.isConfiguring; }
    [[nodiscard]] JobState shownState() const { return isConfiguring() ? JobState::Configuring : state; }
    /// The time between start and end in which the job doesn't run: suspensions, boots, prolog and epilog.
    [[nodiscard]] Seconds nonRunningTime() const
    {
        return suspendedFor + allocation.overhead.before + allocation.overhead.after;
    }
    [[nodiscard]] const JobSize& size() const { return started ? allocation.size : terms.size; }
    [[nodiscard]] Seconds elapsed(Time now) const
    {
        return started ? suspendedSince.value_or(ended.value_or(now)) - *started - suspendedFor : Seconds();
    }

    /// When a started job reaches its time limit.
    [[nodiscard]] Time deadline() const { return started.value_or(submitted) + nonRunningTime() + terms.timeLimit; }

    /// The run time and exit code that the request gives the job in emulation.
    [[nodiscard]] std::optional<Seconds> emulatedRunTime() const;
    [[nodiscard]] int emulatedExitCode() const;

    /// The actual start, or the planned one if the job is waiting.
    [[nodiscard]] std::optional<Time> expectedStart() const;

    /// The actual end, or else the expected start plus the time limit.
    [[nodiscard]] std::optional<Time> expectedEnd() const;

    /// Requests are compared by address, not by value.
    bool operator==(const Job&) const = default;
};

/// Returns the last time at which a job can start and still meet its `--deadline`, or Time::max() if it has none. A job
/// that gives neither `--time-min` nor a finite `--time` needs a minute.
Time latestStartOf(const JobRequest& request);

/// Cuts a time limit down to the whole minutes that are left from `start` until the job's `--deadline`.
Seconds limitWithinDeadline(const JobRequest& request, Seconds limit, Time start);

/// Returns Slurm's word for why the job waits, or why it failed.
std::string_view reasonNameOf(const Job& job);

/// Returns nothing for a reason that Toroid doesn't model.
std::optional<WaitReason> parseWaitReason(std::string_view word);

} // namespace toroid
