// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

#include <tuple>

namespace toroid {

/// The parts of a run that decide whether two rows describe the same one. Job ids wrap around, so the submit time is
/// among them.
struct RunKey {
    JobId id = 0;
    std::optional<int> task;
    Time submitted;
    std::optional<Time> started;
    std::optional<Time> ended;
    std::string cluster;

    static RunKey of(const JobRecord& run)
    {
        return {run.id, run.details.arrayIndex, run.submitted, run.started, run.ended, run.details.cluster};
    }

    [[nodiscard]] auto job() const { return std::pair(id, task); }

    /// Orders the rows of one job from the oldest to the newest. StagedRuns has the same order in SQL.
    [[nodiscard]] auto sortKey() const
    {
        return std::tuple(submitted, started.value_or(ended.value_or(Time())), ended.has_value(), started);
    }

    /// Returns whether this repeats `other`, or is a newer record of a job that `other` shows as unfinished.
    [[nodiscard]] bool supersedes(const RunKey& other) const
    {
        return job() == other.job() && sortKey() >= other.sortKey()
               && (cluster == other.cluster || cluster.empty() || other.cluster.empty())
               && (!other.ended || (submitted == other.submitted && started == other.started));
    }
};

} // namespace toroid
