// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/job_names.h"

namespace toroid {

/// Returns the number of the step that sbatch or srun creates together with the job. salloc creates none.
std::optional<int> implicitStepNumber(JobKind kind);

bool isStepRecorded(int number, const JobRecord& job);

/// Returns the recorded steps of a run. If they lack the batch step or srun's step 0, that step is made up from the
/// job's values and comes first. Step 0 is never made up on a Local cluster, where srun records its own.
std::vector<Step> stepsOf(const JobRecord& job, const ClusterConfig& config);

/// Returns the state of an unfinished step: pending if the step waits, else the state of its job.
JobState unfinishedStepState(const Step& step, const JobRecord& job);

/// Returns `7.0` or `7_3.batch`.
std::string stepLabel(const JobRecord& job, const Step& step);
/// Like stepLabel(), with the raw id of an array's task.
std::string rawStepLabel(const JobRecord& job, const Step& step);

Seconds stepElapsedTime(const Step& step, const JobRecord& job, Time now);

/// Returns what Slurm calls a job's derived exit code.
int highestExitCode(const std::vector<Step>& steps);

/// Returns true if there are no selectors, or if one of them names the step or its whole job.
bool isSelected(const Step& step, const JobRecord& job, const std::vector<JobSelector>& selectors);

struct StepOfJob {
    JobRecord job;
    Step step;
};

/// Returns the selected unfinished steps of these jobs.
std::vector<StepOfJob> selectedUnfinishedSteps(const std::vector<const Job*>& jobs,
                                               const std::vector<JobSelector>& selectors, const ClusterState& state);

} // namespace toroid
