// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/job_columns.h"
#include "backends/slurm/observation.h"
#include "launch/slurm_link.h"

namespace toroid {

/// A pending array task that was edited or requeued has a job record of its own. Without `--array-unique`, squeue
/// merges it into the row of the array's other pending tasks, and drops the array's throttle from that row. This gives
/// each such task its own row in the observation, and restores the throttle. Slurm is asked only if an array is
/// pending.
Result<> separateMergedTasks(Observation& observation, const JobColumns& columns, SlurmLink& link);

} // namespace toroid
