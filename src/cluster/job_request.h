// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/shared_text.h"
#include "cluster/resources.h"

namespace toroid {

/// Which of sbatch, srun and salloc made the job.
enum class JobKind : std::uint8_t { Batch = 0, Run = 1, Allocation = 2 };

struct GresRequest {
    enum class Per : std::uint8_t { Node = 0, Job = 1, Task = 2, Socket = 3 };

    std::string name;
    /// An empty type matches any.
    std::string type;
    std::int64_t count = 1;
    Per per = Per::Node;

    bool operator==(const GresRequest&) const = default;
};

/// Files can't hold an optional vector, so one that may be absent or empty is wrapped in this.
struct GresRequestList {
    std::vector<GresRequest> items;

    bool operator==(const GresRequestList&) const = default;
};

/// `--gres-flags`: whether a job's CPUs must be, or needn't be, on the sockets of its GPUs.
enum class GresBinding : std::uint8_t { Preferred = 0, Enforced = 1, Disabled = 2 };

/// `--exclusive=user|mcs|topo`: who may share the job's nodes or, for `Topology`, its block.
enum class ExclusiveTo : std::uint8_t { Nobody = 0, User = 1, McsLabel = 2, Topology = 3 };

/// The run time and exit code of one emulated array task.
struct TaskOutcome {
    int index = 0;
    Seconds runTime{};
    int exitCode = 0;

    bool operator==(const TaskOutcome&) const = default;
};

/// The options that decide where a job fits. The scheduler's caches treat jobs with equal placement options alike, so
/// any option that placement reads must be in this group. A count of 0 means that the option wasn't given.
struct PlacementOptions {
    int minNodes = 0;
    int maxNodes = 0;
    int tasks = 0;
    int tasksPerNode = 0;
    int cpusPerTask = 1;
    /// Even `-c 1` turns DefCpuPerGPU off.
    bool isCpusPerTaskGiven = false;
    bool overcommit = false;
    std::int64_t memoryPerNodeMb = 0;
    std::int64_t memoryPerCpuMb = 0;
    /// `--mem=0` asks for all of each node's memory.
    bool allMemory = false;
    bool exclusive = false;
    bool oversubscribe = false;
    /// These four are the minimum that a node must have. `threadsPerCore` also limits how many threads of each core the
    /// job uses.
    int minCpusPerNode = 0;
    int socketsPerNode = 0;
    int coresPerSocket = 0;
    int threadsPerCore = 0;
    /// `--tmp`: the least TmpDisk that a node must have. Jobs don't use it up.
    std::int64_t tmpDiskMb = 0;
    int tasksPerSocket = 0;
    int tasksPerCore = 0;
    /// `--core-spec` and `--thread-spec`: what the job leaves to the system on each node.
    std::optional<int> specialisedCores;
    std::optional<int> specialisedThreads;

    int cpusPerGpu = 0;
    int tasksPerGpu = 0;
    std::int64_t memoryPerGpuMb = 0;
    GresBinding gresBinding = GresBinding::Preferred;
    /// `--gres-flags=one-task-per-sharing`: no two tasks get shards of the same GPU.
    bool hasOneTaskPerSharedGpu = false;

    /// `--nodes=2,4,8`: the only sizes between `minNodes` and `maxNodes` that the job takes. Empty for all.
    std::vector<int> nodeCounts;
    bool usesMinNodes = false;
    bool isContiguous = false;
    bool isSpread = false;
    /// `--segment`: the job's nodes come in groups of this size, each within one block.
    int segmentSize = 0;
    ExclusiveTo exclusiveTo = ExclusiveTo::Nobody;
    /// `--prefer`: a constraint that is dropped if the job can't start with it.
    std::string preferredFeatures;

    std::string requiredNodes;
    std::string excludedNodes;
    std::string reservation;
    std::string constraint;
    std::vector<GresRequest> gres;
    Counts licences;
    /// `--licenses=a|b`, in that order: the job needs only one. `licences` has them all until the job starts.
    std::vector<Count> licenceChoices;
    /// `--switches`: the maximum number of leaf switches, and how long the job waits for such a placement.
    int switches = 0;
    std::optional<Seconds> switchWait;
    bool reboot = false;
    /// `--cpu-freq`: the lowest frequency that a power cap may impose, and the highest that the job wants.
    std::int64_t minKilohertz = 0;
    std::int64_t maxKilohertz = 0;
    /// `--network` as the user wrote it, such as `us,mpi,instances=2`.
    std::string network;
    /// These four describe the block on a BlueGene.
    std::optional<Coordinate> geometry;
    bool rotate = true;
    Connections connections{};
    Images images;

    bool operator==(const PlacementOptions&) const = default;
};

/// A job's place in a heterogeneous job. The components have consecutive ids, and the first is the leader.
struct HetComponent {
    int offset = 0;
    int count = 0;

    bool operator==(const HetComponent&) const = default;
};

/// The options that decide when a job may start and how long it may run.
struct TimingOptions {
    std::optional<Seconds> timeLimit;
    std::optional<Seconds> minTime;
    std::optional<Time> begin;
    /// `--deadline`: the job is removed once it can no longer end by this time.
    std::optional<Time> deadline;
    bool hold = false;
    bool requeue = true;
    int nice = 0;
    /// `--priority`, which counts only if an administrator submits the job.
    std::optional<std::uint32_t> priority;
    /// These two are kept as the user wrote them. Admission parses them.
    std::string array;
    std::string dependency;
    std::optional<bool> killOnInvalidDependency;
    /// Admission sets this, from the order of the requests in a SubmitJob.
    std::optional<HetComponent> hetComponent;

    bool operator==(const TimingOptions&) const = default;
};

/// The options that say whose job it is and what it is charged to.
struct AccountingOptions {
    std::string name;
    std::string user;
    std::string group;
    std::string account;
    std::string partition;
    std::string qos;
    std::string comment;
    /// What `--reservation` said, once the job has started in one of several reservations or in a magnetic one.
    std::optional<std::string> submittedReservation;
    std::string wckey;
    std::string mcsLabel;
    std::string extra;
    /// These two are only shown. Toroid sends no mail.
    std::string mailEvents;
    std::string mailUser;

    bool operator==(const AccountingOptions&) const = default;
};

/// The options that say what a job runs, and with which files.
struct ExecutionOptions {
    JobKind kind = JobKind::Batch;
    SharedText script;
    Words arguments;
    std::string workDirectory;
    std::string inputPattern;
    std::string outputPattern;
    std::string errorPattern;
    bool appendsOutput = false;
    /// `--export`; empty for ALL. Values may be secret, so a list that has any, such as `ALL,KEY=secret`, is recorded
    /// as just `ALL` or `NONE`.
    std::string exports;
    /// `--mem-bind=sort` or `nosort`.
    std::optional<bool> sortsMemory;
    /// `Pack` or `NoPack` in `--distribution`, which overrides CR_Pack_Nodes.
    std::optional<bool> packsTasks;
    /// `--signal`: the signal, or 0 for none, that the job gets `warningTime` before its time limit. It goes to the
    /// steps unless `warnsBatchShell`.
    int warningSignal = 0;
    Seconds warningTime{};
    bool warnsBatchShell = false;
    /// `--no-kill`: the job goes on when a node other than its batch host fails.
    bool survivesNodeFailure = false;
    /// `--batch`: the features that the batch host should have, with `&` or `|` between them.
    std::string batchFeatures;

    bool operator==(const ExecutionOptions&) const = default;
};

/// How an emulated job ends. The scheduler never reads these, as a real one couldn't know them.
struct EmulationOptions {
    /// Without a run time, the job completes at its time limit.
    std::optional<Seconds> emulatedRunTime;
    int emulatedExitCode = 0;
    /// The array tasks that end differently from the rest, sorted by index.
    std::vector<TaskOutcome> taskOutcomes;
    /// What the job uses, or 0 if that isn't modelled: its peak memory over all nodes, and its share of its CPUs' time.
    std::int64_t emulatedMemoryMb = 0;
    int emulatedCpuPercent = 0;

    bool operator==(const EmulationOptions&) const = default;
};

/// Everything that a user asked for when submitting a job, grouped by the code that reads it. To add an option, follow
/// the steps in job_option_table.cpp.
// NOLINTNEXTLINE(misc-multiple-inheritance): the groups are plain data, and members keep their short names
struct JobRequest : PlacementOptions, TimingOptions, AccountingOptions, ExecutionOptions, EmulationOptions {
    [[nodiscard]] const PlacementOptions& placement() const { return *this; }

    bool operator==(const JobRequest&) const = default;
};

} // namespace toroid
