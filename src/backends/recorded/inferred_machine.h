// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job_record.h"

namespace toroid {

/// Returns the smallest machine that the runs fit on, or `size` single-CPU nodes if a trace's header gave a size. It
/// has a slurm.conf, so that a fork can change it. It is called `name` unless the runs name their cluster.
Result<std::shared_ptr<const ClusterConfig>> inferMachine(const std::vector<JobRecord>& runs, const std::string& name,
                                                          std::int64_t size);

/// Returns the sorted names of the runs' clusters.
Words clustersOf(const std::vector<JobRecord>& runs);

/// Fills in the run's count of nodes or CPUs, if its file left one out.
void completeSize(JobRecord& run, const ClusterConfig& config);

/// Returns the run's partitions, with any character that slurm.conf doesn't allow replaced.
Words partitionsOf(const JobRecord& run);

} // namespace toroid
