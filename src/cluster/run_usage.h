// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

// What a run held and what it really used, wherever in its record that is kept.

namespace toroid {

/// Returns the GPUs among these TRES, as `gpu:a100`, or as `gpu` for those without a type.
Counts gpusInTres(const Counts& tres);
Counts gpusOf(const JobRecord& run);
/// Returns `a100:2,h100:1`, without the GPUs that have no type.
std::string formatGpuTypes(const Counts& gpus);

/// These two return nothing if the run wasn't measured.
std::optional<std::int64_t> cpuMillisecondsOf(const JobRecord& run);
/// Slurm gives a step's largest task, so a step is taken to have used that much for each of its tasks.
std::optional<std::int64_t> peakMemoryMbOf(const JobRecord& run);

/// The states of a run that has failed, as opposed to succeeding or being stopped by someone.
inline constexpr std::array failureStates{JobState::Failed, JobState::Timeout, JobState::OutOfMemory,
                                          JobState::NodeFail, JobState::BootFail};
bool isFailure(JobState state);

} // namespace toroid
