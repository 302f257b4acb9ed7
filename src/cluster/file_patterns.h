// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"

namespace toroid {

struct ClusterConfig;

/// The step and task that a file name is expanded for. The default is the batch script.
struct FilePatternTarget {
    std::string step = "batch";
    int task = 0;
    int nodeIndex = 0;
    std::string nodeName;
};

/// Expands Slurm's `%j`, `%A`, `%a`, `%x` and the other placeholders. A relative result is placed in `folder`.
std::string expandFilePattern(std::string_view pattern, const Job& job, const FilePatternTarget& target,
                              const std::string& folder);

/// These three give the files of a batch job that has started.
std::string outputPathOf(const Job& job, const ClusterConfig& config);
std::string errorPathOf(const Job& job, const ClusterConfig& config);
std::string inputPathOf(const Job& job, const ClusterConfig& config);

} // namespace toroid
