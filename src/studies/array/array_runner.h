// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/job_array.h"
#include "studies/array/array_setup.h"
#include "studies/tuning.h"

namespace toroid {

ArrayResources resourcesForSweep(std::size_t forkCount, int repeats);
ArrayResources resourcesForTuning(const TuningPeriods& periods, const TuningSetup& setup);

struct StudyMessages {
    /// How long the runs waited in the cluster's queue.
    Seconds timeInQueue{};
    /// About tasks that failed although the study didn't, and about anything that is left on the cluster.
    Words warnings;
};

/// Calls `study` with a runner that hands the runs to a job array, or without a setup with that of this computer. The
/// array ends with the call. A failure or cancellation keeps the forks that are finished, and its message names them.
/// The Progress serves to cancel the preparations.
Result<StudyMessages> runStudy(const std::optional<ArraySetup>& setup, ArrayResources resources,
                               const Progress& progress, const std::function<Result<>(Runner&)>& study);

} // namespace toroid
