// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/local/local_client.h"

namespace toroid::cli {

/// Stays with a real job as srun, salloc or `sbatch --wait` does, and gives the exit status for that command.
int waitForJob(std::string_view command, const JobWait& attendance, LocalClient& cluster, const Caller& caller);

} // namespace toroid::cli
