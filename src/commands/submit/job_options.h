// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "commands/core/options.h"

namespace toroid {

/// Returns the options that sbatch accepts on its command line and on `#SBATCH` lines. They are defined in
/// cluster/job_option_table.cpp.
std::span<const OptionSpec> sbatchOptions();

/// Returns the options that sbatch, srun and salloc share, together with one program's own.
std::vector<OptionSpec> allocationOptionsWith(std::span<const OptionSpec> programOptions, JobKind kind);

/// At most one of these may be given.
constexpr std::array<std::string_view, 3> memoryOptions{"mem", "mem-per-cpu", "mem-per-gpu"};

/// Stores the given options in `request`. A member whose option wasn't given keeps its value.
Result<> readJobOptions(const Options& options, Time now, SlurmVersion version, JobRequest& request);

/// Refuses the options that this cluster can't honour, although others can.
Result<> checkOptionsForCluster(const Options& options, const JobRequest& request, const ClusterState& state);

/// Enforces Slurm's length limit. It matters here because the job history repeats both for each task of an array.
Result<> checkNameAndComment(std::string_view name, std::string_view comment);

} // namespace toroid
