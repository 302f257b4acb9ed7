// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"
#include "commands/core/options.h"

#include <map>

namespace toroid {

/// The sources of a job's options, from the weakest to the strongest.
struct OptionSources {
    Options script;
    /// The environment. sbatch reads the SBATCH_* variables in it, salloc the SALLOC_* ones and srun the SLURM_* ones.
    const std::map<std::string, std::string>& variables;
    const Options& commandLine;
};

/// Returns the options of all sources, with the command line's operands. `specs` are those of the command that `kind`
/// stands for. The error for a variable's value names that variable.
Result<Options> mergeOptions(const OptionSources& sources, JobKind kind, std::span<const OptionSpec> specs, Time now);

} // namespace toroid
