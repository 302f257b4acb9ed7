// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// A job id as typed on a command line: `7`, `7+1`, `7_3` or `7_[1-3,10]`, optionally with a step, as in `7.0` or
/// `7.batch`.
struct JobSelector {
    JobId id = 0;
    /// The array indexes, in ascending order. The list is empty for a plain job or a whole array.
    std::vector<int> tasks;
    std::optional<int> step;
    /// The id as the user typed it, for error messages.
    std::string text;
    /// As in JobReference. Without it, the id of a heterogeneous job's leader selects all components.
    std::optional<int> hetOffset;

    /// Returns the selected jobs that are still in the state.
    [[nodiscard]] std::vector<const Job*> jobsIn(const ClusterState& state) const;
    /// Works like jobsIn(), but fails if no job matches.
    [[nodiscard]] Result<std::vector<const Job*>> requireJobsIn(const ClusterState& state) const;
    [[nodiscard]] bool matches(const JobRecord& record) const;
};

tl::unexpected<Error> unknownJobError(std::string_view label);

enum class StepIds : std::uint8_t { Refused, Allowed };

/// Parses job ids. Each word may be a comma-separated list.
Result<std::vector<JobSelector>> parseJobSelectors(Arguments words, StepIds stepIds = StepIds::Refused);

/// Returns the ids under which the job history has the selected runs, with those of all selected components.
Result<std::vector<JobId>> idsInHistory(const std::vector<JobSelector>& selectors, Controller& cluster);

/// Returns the selected jobs in order of id, or all jobs if there is no selector.
std::vector<const Job*> selectedJobs(const std::vector<JobSelector>& selectors, const ClusterState& state);

/// Returns the jobs that an action such as `scontrol hold` acts on. From an array it takes the tasks for which
/// `appliesToJob` is true. If there are none it still returns one task, so that the action fails with a specific error.
Result<std::vector<const Job*>> jobsForAction(const std::vector<JobSelector>& selectors, const ClusterState& state,
                                              const std::function<bool(const Job&)>& appliesToJob);

/// One line of a report: a single job, or several pending tasks of an array that are folded into one line.
struct JobGroup {
    /// The first job of the group, which supplies the values of the line.
    const Job* job = nullptr;
    /// The array indexes of the folded tasks. The list is empty for a single job.
    std::vector<int> indexes;

    /// Returns `7`, `7_3` or `7_[4-9%2]`.
    [[nodiscard]] std::string label() const;
    /// Returns `3` or `4-9%2`, or nothing if the job isn't part of an array.
    [[nodiscard]] std::string taskText() const;
    /// Returns Slurm's JobIDRaw.
    [[nodiscard]] JobId rawId() const { return job->arrayTask ? job->arrayTask->rawId : job->id; }
};

/// Groups jobs into report lines. If `foldsArrayTasks` is set, similar pending tasks share a line, unless a selector
/// names one individually. `jobs` must be in the order that selectedJobs() returns.
std::vector<JobGroup> groupJobs(const std::vector<const Job*>& jobs, const std::vector<JobSelector>& selectors,
                                bool foldsArrayTasks);

} // namespace toroid
