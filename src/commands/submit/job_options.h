// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"
#include "commands/core/options.h"

namespace toroid {

/// All that sbatch takes, on its command line or on `#SBATCH` lines.
std::span<const OptionSpec> jobOptions();

/// Those that sbatch, srun and salloc have in common, and then a program's own.
std::vector<OptionSpec> allocationOptionsWith(std::span<const OptionSpec> own);

/// Fills in what the options say, and leaves the rest of the request alone.
Result<> readJobOptions(const Options& options, Time now, JobRequest& request);

struct NodeRange {
    int least = 0;
    int most = 0;
};

/// `4`, `2k` or `2-8`.
Result<NodeRange> parseNodeRange(std::string_view text);

/// Positive to go later, and 100 for empty text.
Result<int> parseNice(std::string_view text);

/// Slurm's limit on their length. The job history has them again for each task of an array.
Result<> checkNameAndComment(std::string_view name, std::string_view comment);

} // namespace toroid
