// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"
#include "launch/environment.h"

/// The records that a Local cluster's server (`toroidctl serve`), its clients and the job supervisors exchange through
/// files and sockets. A run is one start of a job; a requeued job has several. Jobs keep running across an upgrade, so
/// never rename a member: its name is its stored key. A member that a stored record lacks keeps its default.
namespace toroid {

/// The cgroups under which jobs' groups are created. With cgroup v2 (`isUnified`), all controllers share one folder.
struct CgroupParents {
    bool isUnified = false;
    /// The folder for each controller.
    std::map<std::string, std::string> folders;
};

/// The CPUs and GPUs that a job, a step or a task has on one real or virtual node.
struct NodeSlots {
    std::string node;
    /// Toroid's own numbers, which count on from one node to the next. If the nodes have more CPUs than the computer,
    /// CpuBinder maps several numbers to one real CPU.
    std::vector<int> cpus;
    std::vector<int> gpus;
};

/// Everything that a job supervisor needs to run a job.
struct RunSpec {
    /// The job's Job::startNumber, which identifies the run.
    std::int64_t number = 0;
    JobId job = 0;
    std::string label;
    /// A random id that names the job's cgroups and marks its processes.
    std::string token;
    JobKind kind = JobKind::Batch;
    /// Whether an srun or salloc will connect to the supervisor. False for batch jobs and `salloc --no-shell`.
    bool expectsClient = false;
    /// The batch script's arguments.
    Words arguments;
    /// The job's working directory.
    std::string folder;
    /// The variables that the submitter exported.
    Environment environment;
    /// The variables that describe the job, such as SLURM_JOB_ID.
    Environment jobVariables;
    std::string inputPath;
    std::string outputPath;
    std::string errorPath;
    /// Whether the output files are appended to instead of truncated.
    bool appends = false;
    std::vector<NodeSlots> nodes;
    /// The memory limit, or 0 for none.
    std::int64_t memoryMb = 0;
    ExecutionConfig execution;
    CgroupParents cgroups;
    /// `--signal`, as in JobRequest.
    int warningSignal = 0;
    Seconds warningTime{};
    bool warnsBatchShell = false;
};

struct SignalRequest {
    int signal = 0;
    SignalJobs::Scope scope = SignalJobs::Scope::Steps;
    /// The step to signal, or -1 for all steps.
    int step = -1;

    bool operator==(const SignalRequest&) const = default;
};

/// What the server wants of a run. It is stored as a file, not sent, so nothing is lost when either side restarts.
struct DesiredRunState {
    /// The time limit, or 0 for none.
    std::int64_t allowedSeconds = 0;
    /// The same without OverTimeLimit. `--signal` counts back from this.
    std::int64_t timeLimitSeconds = 0;
    bool isSuspended = false;
    bool isEnded = false;
    /// True while a step is pending or running. The supervisor then doesn't fail the job because its srun hasn't
    /// connected yet, as a step can wait long for switch windows.
    bool awaitsStep = false;
    std::vector<int> endedSteps;
    /// All signals requested so far. The list only grows, and the supervisor sends the new entries.
    std::vector<SignalRequest> signalsToSend;

    bool operator==(const DesiredRunState&) const = default;
};

/// How a job or a step ended.
struct Outcome {
    JobState state = JobState::Completed;
    int exitCode = 0;
    /// When it ended, in Unix seconds.
    std::int64_t unixEnd = 0;
    Measurement measurement;
};

/// The resources that a running job has used so far.
struct RunProgress {
    Measurement measurement;
    std::int64_t residentBytes = 0;
    int processes = 0;
    /// The limits that cgroup.conf asks for but that aren't enforced.
    Words unenforced;
};

/// The resources that the server has granted to a step.
struct StepCredential {
    /// The RunSpec::number of the job's run.
    std::int64_t run = 0;
    int step = 0;
    Words nodes;
    std::vector<int> tasksPerNode;
    int tasks = 0;
    /// Switch windows, each as `node:adapter:window`.
    Words windows;
};

/// Asks for `count` of the CPUs or GPUs in `choices`, which are numbered as in NodeSlots.
struct SlotRequest {
    std::vector<int> choices;
    int count = 0;
};

/// What a step needs of its job's CPUs and GPUs on one node.
struct StepNodeRequest {
    std::string node;
    SlotRequest cpus;
    /// One request for each type of GPU.
    std::vector<SlotRequest> gpus;
};

/// What a running step has been given. poe's daemons are started from this.
struct StepSlots {
    std::vector<NodeSlots> nodes;
    /// The only GPUs that the step may open. It is empty if no cgroup hides the others.
    std::vector<int> openableGpus;
};

struct TaskSpec {
    Words command;
    /// Variables that are added to the step's.
    Environment environment;
    /// The node on which the task runs. A launcher has none, because it serves all of the step's nodes.
    std::string node;
    /// If a path is empty, the task uses srun's own stream.
    std::string inputPath;
    std::string outputPath;
    std::string errorPath;
};

/// The first message that srun or salloc sends to a job supervisor. srun passes its standard streams with it.
struct StepSpec {
    /// The signed StepCredential. salloc leaves it empty: it only holds the job, and sends an Outcome at the end.
    std::string credential;
    /// The tasks' working directory.
    std::string folder;
    Environment environment;
    /// Files to write before the tasks start, as in LaunchCommand::files.
    std::map<std::string, std::string> files;
    std::vector<TaskSpec> tasks;
    /// srun's `--label`, `--open-mode=append`, `--kill-on-bad-exit` and `--mem-bind=local`.
    bool labels = false;
    bool appends = false;
    bool killsOnBadExit = false;
    bool bindsMemory = false;
    /// The time limit, or 0 for none.
    std::int64_t allowedSeconds = 0;
    /// `poe` or `runjob` if the only task is that launcher, and otherwise empty.
    std::string launcher;
    /// If this is empty, the step gets all of its job's CPUs and GPUs.
    std::vector<StepNodeRequest> nodes;
    /// What each task has to itself. With 0, the tasks on a node share all that the step has there.
    int cpusPerTask = 0;
    int gpusPerTask = 0;
    /// The step's own memory limit, or 0 if it has only its job's.
    std::int64_t memoryMb = 0;
    /// Whether to call sortFreePages() before the tasks start, as `--mem-bind=sort` asks.
    bool sortsMemory = false;
    /// srun's `--wait`: how long the other tasks may go on after the first has ended, or 0 for no limit.
    std::int64_t waitSeconds = 0;
};

struct ServerRequest {
    enum class Kind : std::uint8_t { Execute = 0, Credential = 1, Statistics = 2, ResetStatistics = 3, Commit = 4 };

    Kind kind = Kind::Execute;
    /// For Kind::Execute, the encoded TimedCommand.
    std::string input;
    /// The environment of submitted jobs. If it is empty, the one that this client sent last is used.
    Environment environment;
    /// For Kind::Credential, the step whose credential is wanted.
    JobId job = 0;
    int step = 0;
    /// Lets the server put off the commit. The client then reports no success until its Kind::Commit request succeeds.
    bool mayDefer = false;
};

struct ServerReply {
    std::string error;
    /// A signed credential or encoded Statistics, depending on the request.
    std::string bytes;
    /// These three carry a command's Reply. 0, -1 and an empty name mean none.
    JobId submitted = 0;
    int step = -1;
    std::string reservation;
    /// Whether the server has put off the commit, as ServerRequest::mayDefer allows.
    bool isDeferred = false;
};

/// What `toroidctl serve --startup-report` writes to standard output for the client that started it.
struct StartupReport {
    Words warnings;
    /// Why the server did not start. It is empty on success.
    std::string error;
};

/// Records are encoded as CBOR, which unlike JSON allows any bytes in a string.
template <class Record>
std::string encodeRecord(const Record& record);
template <class Record>
Result<Record> decodeRecord(std::string_view bytes);

} // namespace toroid
