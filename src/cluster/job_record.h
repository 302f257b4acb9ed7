// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

namespace toroid {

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

    [[nodiscard]] Seconds elapsed(Time now) const { return started ? ended.value_or(now) - *started : Seconds(); }
    [[nodiscard]] Seconds waited(Time now) const { return started.value_or(ended.value_or(now)) - submitted; }
    bool operator==(const JobRecord&) const = default;
};

JobRecord recordOf(const Job& job, const ClusterConfig& config);

/// Picks finished runs from the job history.
struct JobQuery {
    /// Runs that ended within this span.
    TimeSpan ended{fromUnixSeconds(0), endOfTime};
    /// Empty for any.
    std::vector<JobId> ids;
    /// Keeps those that ended last.
    std::optional<int> limit;
};

} // namespace toroid
