// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"
#include "launch/environment.h"

/// What the owner of a Local cluster, its clients and the jobs' shepherds tell each other, in files and over sockets.
/// A member that a record lacks keeps its default, so a job that outlives an upgrade is still understood.
namespace toroid {

/// The groups below which a job's own may be made, by controller. Under cgroup v2 they are all the same.
struct CgroupHomes {
    bool isUnified = false;
    std::map<std::string, std::string> folders;
};

/// A job's part of one node, virtual or not.
struct NodeSlots {
    std::string node;
    /// Counted through all nodes. They wrap around the computer's CPUs.
    std::vector<int> cpus;
    std::vector<int> gpus;
};

/// All that a shepherd needs to run a job.
struct RunOrder {
    /// Job::startNumber.
    std::int64_t number = 0;
    JobId job = 0;
    std::string label;
    /// Unique on this computer. It names the job's cgroups, and marks its processes.
    std::string token;
    JobKind kind = JobKind::Batch;
    /// Whether a client is to come for it; not so with `salloc --no-shell`.
    bool expectsClient = false;
    Words arguments;
    std::string folder;
    /// The submitter's variables, and those that describe the job.
    Environment environment;
    Environment jobVariables;
    std::string inputPath;
    std::string outputPath;
    std::string errorPath;
    bool appends = false;
    std::vector<NodeSlots> nodes;
    /// 0 for no limit.
    std::int64_t memoryMb = 0;
    ExecutionConfig execution;
    CgroupHomes cgroups;
};

struct SignalWish {
    int signal = 0;
    SignalJobs::Scope scope = SignalJobs::Scope::Steps;
    /// Below 0 for all.
    int step = -1;

    bool operator==(const SignalWish&) const = default;
};

/// How the owner wants a run to be. It is a state and not a message, so nothing is lost when either side restarts.
struct DesiredRunState {
    std::int64_t allowedSeconds = 0;
    bool isSuspended = false;
    bool isEnded = false;
    /// A step waits for the switch, so its client may be long in coming.
    bool awaitsStep = false;
    std::vector<int> endedSteps;
    /// Only ever added to.
    std::vector<SignalWish> signalsToSend;

    bool operator==(const DesiredRunState&) const = default;
};

/// Of a job or a step.
struct Outcome {
    JobState state = JobState::Completed;
    int exitCode = 0;
    std::int64_t unixEnd = 0;
    Measurement measurement;
};

/// What a running job has used so far.
struct RunProgress {
    Measurement measurement;
    std::int64_t residentBytes = 0;
    int processes = 0;
    /// The limits that are asked for and not enforced.
    Words unenforced;
};

/// What the owner has granted a step.
struct StepCredential {
    std::int64_t run = 0;
    int step = 0;
    Words nodes;
    std::vector<int> tasksPerNode;
    int tasks = 0;
    /// As `node:adapter:window`.
    Words windows;
};

struct TaskOrder {
    Words command;
    /// Beyond the step's.
    Environment environment;
    /// As in NodeSlots; empty for all of the job's.
    std::vector<int> cpus;
    /// Empty for the client's own.
    std::string inputPath;
    std::string outputPath;
    std::string errorPath;
};

/// The first message to a shepherd comes with the client's standard streams.
struct StepOrder {
    /// Signed. Empty from salloc, which only holds the job, and sends an Outcome at the end.
    std::string credential;
    std::string folder;
    Environment environment;
    /// As in LaunchCommand.
    std::map<std::string, std::string> files;
    std::vector<TaskOrder> tasks;
    bool labels = false;
    bool appends = false;
    bool killsOnBadExit = false;
    bool bindsMemory = false;
    /// 0 for no limit.
    std::int64_t allowedSeconds = 0;
};

struct OwnerRequest {
    enum class Kind : std::uint8_t { Execute = 0, Credential = 1, Statistics = 2, ResetStatistics = 3, Commit = 4 };

    Kind kind = Kind::Execute;
    /// An encoded Input.
    std::string input;
    Environment environment;
    JobId job = 0;
    int step = 0;
    /// The client acknowledges nothing until it has asked for a commit, so the owner may put that off.
    bool mayDefer = false;
};

struct OwnerAnswer {
    std::string error;
    /// A credential, or encoded Statistics.
    std::string bytes;
    JobId submitted = 0;
    int step = -1;
    std::string reservation;
    bool isDeferred = false;
};

/// As CBOR, which unlike JSON takes any bytes for text.
template <class Record>
std::string encodeRecord(const Record& record);
template <class Record>
Result<Record> decodeRecord(std::string_view bytes);

} // namespace toroid
