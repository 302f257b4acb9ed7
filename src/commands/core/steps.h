// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/job_names.h"

namespace toroid {

/// The number of the step in which a batch script runs.
constexpr int batchStep = -1;

/// The number of the step that comes with the job itself; salloc makes none.
std::optional<int> impliedStepOf(JobKind kind);

/// All steps of a run, the implied one first. srun's is not implied where it really runs, or has been recorded.
std::vector<Step> stepsOf(const JobRecord& job, const ClusterConfig& config);

/// For one that hasn't ended: its job's state, unless it waits.
JobState liveStateOf(const Step& step, const JobRecord& job);

/// `7.0` or `7_3.batch`.
std::string stepLabel(const JobRecord& job, const Step& step);

Seconds elapsedOf(const Step& step, const JobRecord& job, Time now);

/// Whether there are no selectors, or one names the step or its whole job.
bool isSelected(const Step& step, const JobRecord& job, const std::vector<JobSelector>& selectors);

struct LiveStep {
    JobRecord job;
    Step step;
};

/// The selected steps of these jobs that haven't ended.
std::vector<LiveStep> liveSteps(const std::vector<const Job*>& jobs, const std::vector<JobSelector>& selectors,
                                const ClusterState& state);

} // namespace toroid
