// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/local/local_client.h"

namespace toroid::cli {

/// Does the part of srun, salloc or `sbatch --wait` that follows the submission of a real job, and returns the
/// command's exit status.
int waitForJob(std::string_view command, const JobWait& jobWait, LocalClient& cluster, const Caller& caller);

} // namespace toroid::cli
