// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Bounded slowdown counts a shorter run as this long, so that tiny jobs don't dominate the mean.
constexpr Seconds slowdownFloor{10};

/// What the job history keeps of a run beyond its columns.
struct RunDetails {
    JobKind kind = JobKind::Batch;
    /// For a task, JobRecord::id is the array's.
    std::optional<int> task;
    JobId rawId = 0;
    std::string qos;
    std::string reservation;
    std::optional<Time> eligible;
    Seconds suspendedFor{};
    /// Given, or for a job that never started, asked for.
    Counts tres;
    /// Where a batch script runs.
    std::string firstNode;
    std::vector<Step> steps;
    std::string block;
    /// As modelled: what it drew while it ran, and its frequency if that was lowered.
    std::int64_t watts = 0;
    std::int64_t kilohertz = 0;
    bool sortsMemory = false;
    /// Of a job that really ran.
    Measurement measured;
    std::string outputPath;
    std::string errorPath;
    /// Of an imported job, if its row named one.
    std::string cluster;
    std::optional<std::int64_t> totalCpuMilliseconds;
    /// Its job went on at another size, which accounting lists as another run.
    bool endsInResize = false;

    bool operator==(const RunDetails&) const = default;
};

/// One run of a job as the job history keeps it. It needs no configuration to be read.
struct JobRecord {
    JobId id = 0;
    std::string name;
    std::string user;
    std::string account;
    std::string partition;
    std::string comment;
    JobState state = JobState::Pending;
    int exitCode = 0;
    Time submitted;
    std::optional<Time> started;
    std::optional<Time> ended;
    Seconds timeLimit = unlimited;
    int computeNodes = 0;
    std::int64_t cpus = 0;
    std::string nodeList;
    /// Such as `T,T,M,T`, for a job that ran on a torus.
    std::string connections;
    bool backfilled = false;
    RunDetails details;

    [[nodiscard]] JobReference reference() const { return {id, details.task}; }
    [[nodiscard]] std::string label() const { return formatJobReference(reference()); }

    [[nodiscard]] Seconds elapsed(Time now) const
    {
        return started ? ended.value_or(now) - *started - details.suspendedFor : Seconds();
    }
    [[nodiscard]] Seconds waited(Time now) const { return started.value_or(ended.value_or(now)) - submitted; }
    [[nodiscard]] std::int64_t joules(Time now) const { return details.watts * elapsed(now).count(); }
    bool operator==(const JobRecord&) const = default;
};

JobRecord recordOf(const Job& job, const ClusterState& state);

/// Picks finished runs from the job history.
struct JobQuery {
    /// Runs that ended within this span.
    TimeSpan ended{fromUnixSeconds(0), endOfTime};
    /// Empty for any. An array's id finds all of its tasks.
    std::vector<JobId> ids;
    /// Keeps those that ended last.
    std::optional<int> limit;
};

} // namespace toroid
