// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "history/import/job_log.h"

namespace toroid {

struct WorkloadSource {
    Trace trace;
    Words warnings;
};

/// Reads the jobs of an SWF trace, a sacct dump, a CSV file or a .toroid file, for simulation.
Result<WorkloadSource> readWorkload(const std::string& path, const ReadingHints& hints = {});

} // namespace toroid
