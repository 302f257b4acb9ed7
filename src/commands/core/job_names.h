// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// Jobs as a command line names them: `7`, `7_3` or `7_[1-3,10]`, perhaps with a step, as in `7.0` or `7.batch`.
struct JobSelector {
    JobId id = 0;
    /// Ascending. Empty for a plain job, or for all of an array.
    std::vector<int> tasks;
    std::optional<int> step;
    /// As it was typed.
    std::string text;

    /// Those that the state still knows.
    [[nodiscard]] std::vector<const Job*> jobsIn(const ClusterState& state) const;
    /// The same, but it is an error if there are none.
    [[nodiscard]] Result<std::vector<const Job*>> requireJobsIn(const ClusterState& state) const;
    [[nodiscard]] bool matches(const JobRecord& record) const;
};

enum class StepIds : std::uint8_t { Refused, Allowed };

/// Each word may be a comma-separated list.
Result<std::vector<JobSelector>> parseJobSelectors(Arguments words, StepIds stepIds = StepIds::Refused);

/// The jobs that the selectors name, or all jobs if there is no selector, in the order of their ids.
std::vector<const Job*> selectedJobs(const std::vector<JobSelector>& selectors, const ClusterState& state);

/// The jobs that an action is meant for. Of an array these are the tasks that it `applies` to; if it applies to none,
/// one is given all the same, so that the refusal can say why.
Result<std::vector<const Job*>> jobsForAction(const std::vector<JobSelector>& selectors, const ClusterState& state,
                                              const std::function<bool(const Job&)>& applies);

/// A job, or those waiting tasks of an array that reports show as one.
struct JobGroup {
    /// The first, which speaks for the rest.
    const Job* job = nullptr;
    /// Empty if nothing is folded.
    std::vector<int> indexes;

    /// `7`, `7_3` or `7_[4-9%2]`.
    [[nodiscard]] std::string label() const;
    /// `3` or `4-9%2`; empty for a job that is no task.
    [[nodiscard]] std::string taskText() const;
    [[nodiscard]] JobId rawId() const { return job->task ? job->task->rawId : job->id; }
};

/// Folds waiting tasks if asked to, but for those that a selector names alone. `jobs` must be in the order that
/// selectedJobs() gives.
std::vector<JobGroup> groupJobs(const std::vector<const Job*>& jobs, const std::vector<JobSelector>& selectors,
                                bool folds);

} // namespace toroid
