// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"
#include "commands/core/options.h"

namespace toroid {

/// Returns the options that sbatch accepts on its command line and on `#SBATCH` lines. They are defined in
/// cluster/job_option_table.cpp.
std::span<const OptionSpec> jobOptions();

/// Returns the options that sbatch, srun and salloc share, together with one program's own.
std::vector<OptionSpec> allocationOptionsWith(std::span<const OptionSpec> programOptions);

/// Stores the given options in a new request. Members without an option keep their values.
Result<> readJobOptions(const Options& options, Time now, JobRequest& request);

/// Enforces Slurm's length limit. The job history stores the name and the comment once for each task of an array.
Result<> checkNameAndComment(std::string_view name, std::string_view comment);

} // namespace toroid
