// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

#include <set>

namespace toroid {

/// A run that really started. It is kept small, because a history may have millions.
struct PastRun {
    JobId id = 0;
    std::optional<int> task;
    Time submitted;
    Time eligible;
    Time started;
    /// The history's end, for a job that still runs.
    Time ended;
    Seconds limit{};
    /// The size, as ClusterConfig::unitsOf() counts it.
    std::int64_t units = 0;
    /// Indexes into PastRuns::users and PastRuns::partitions.
    int user = 0;
    int partition = 0;
    /// Whether the job asked for no GRES, feature or reservation, which it may have waited for.
    bool isPlain = true;
    /// Whether the job had run just before, and was requeued.
    bool isRepeat = false;

    [[nodiscard]] Seconds plannedLength() const { return limit < unlimited ? limit : ended - started; }
};

/// Who submitted a job, and to what it was charged.
struct JobOwner {
    std::string user;
    std::string account;
    std::string partition;
    std::string qos;

    auto operator<=>(const JobOwner&) const = default;
};

/// What happened on a real cluster, as far as its twin is built from it and checked against it.
struct PastRuns {
    /// Sorted by submit time.
    std::vector<PastRun> runs;
    Words users;
    Words partitions;
    std::set<JobOwner> owners;
    TimeSpan span;
    bool namesNodes = false;
    bool hasEligibleTimes = false;
    bool hasNodeEvents = false;
    bool hasInferredMachine = false;

    /// `last` is the state at the history's end.
    static Result<PastRuns> read(Database& history, const ClusterState& last);

    [[nodiscard]] std::span<const PastRun> submittedIn(TimeSpan period) const;
};

} // namespace toroid
