// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/job_inspection.h"
#include "launch/slurm_link.h"

// Asks a real cluster about single jobs.

namespace toroid {

/// Returns the runs of these jobs as slurmdbd has them, with their steps and what they used. The latest comes last.
Result<std::vector<JobRecord>> readAccountedRuns(SlurmLink& link, const Words& jobs);

/// Adds the steps, the use, the script and the paths of the files. What the cluster doesn't give is left as it is.
void askSlurmAbout(JobInspection& inspection, SlurmLink& link, bool hasAccounting);

/// Reads the ends of the job's files, where Slurm's commands run.
void readRemoteFiles(JobInspection& inspection, SlurmLink& link);

} // namespace toroid
