// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "cluster/resources.h"

#include <memory>

namespace toroid {

using JobId = std::uint32_t;

/// Slurm's default MaxJobId.
constexpr JobId highestJobId = 67'043'328;

enum class JobState : std::uint8_t {
    Pending = 0,
    Running = 1,
    Completed = 2,
    Failed = 3,
    Cancelled = 4,
    Timeout = 5,
    NodeFail = 6,
    /// Ends one run in the job history; the job itself is pending again.
    Requeued = 7,
};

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
};

enum class Hold : std::uint8_t { None = 0, User = 1, Admin = 2 };

/// What was asked for. A count of 0 means that nothing was said.
struct JobRequest {
    std::string name;
    std::string user;
    std::string account;
    std::string partition;
    std::string comment;
    std::string script;
    std::string workDirectory;
    std::string outputPattern;
    std::string errorPattern;

    int minNodes = 0;
    int maxNodes = 0;
    int tasks = 0;
    int tasksPerNode = 0;
    int cpusPerTask = 1;
    bool overcommit = false;
    std::int64_t memoryPerNodeMb = 0;
    std::int64_t memoryPerCpuMb = 0;
    std::string requiredNodes;
    std::string excludedNodes;

    std::optional<Coordinate> geometry;
    bool rotate = true;
    Connections connections{};

    std::optional<Seconds> timeLimit;
    std::optional<Time> begin;
    bool hold = false;
    bool requeue = true;

    /// How the job goes in emulation; without a run time it completes at its limit. The scheduler never looks.
    std::optional<Seconds> trueRunTime;
    int trueExitCode = 0;
};

/// What admission made of a request.
struct JobTerms {
    std::string partition;
    JobSize size;
    Seconds timeLimit = unlimited;
    std::uint32_t priority = 0;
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

    [[nodiscard]] bool isPending() const { return state == JobState::Pending; }
    [[nodiscard]] bool isRunning() const { return state == JobState::Running; }
    [[nodiscard]] bool isFinished() const { return !isPending() && !isRunning(); }
    [[nodiscard]] const JobSize& size() const { return started ? allocation.size : terms.size; }
    [[nodiscard]] Seconds elapsed(Time now) const { return started ? ended.value_or(now) - *started : Seconds(); }

    /// When a job that has started runs into its limit.
    [[nodiscard]] Time deadline() const { return started.value_or(submitted) + terms.timeLimit; }

    /// The real start, else the planned one.
    [[nodiscard]] std::optional<Time> expectedStart() const;

    /// The real end, else the one that the limit gives.
    [[nodiscard]] std::optional<Time> expectedEnd() const;
};

std::string_view nameOf(JobState state);
std::string_view shortNameOf(JobState state);
/// Slurm's word for why the job waits, or why it ended badly.
std::string_view reasonNameOf(const Job& job);

Result<JobState> parseJobState(std::string_view longName);

/// A comma-separated list of long or short state names, or `all`. Slurm's states that no job here can be in are
/// accepted and match nothing.
Result<std::vector<JobState>> parseJobStates(std::string_view list);

} // namespace toroid
