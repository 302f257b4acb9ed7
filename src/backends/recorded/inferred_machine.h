// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job_record.h"

namespace toroid {

/// The smallest machine that explains the runs, or one of `size` single-CPU nodes if a trace's header gave that.
/// It comes with a slurm.conf, so that a fork can change it, and is called `name` unless the runs name their cluster.
Result<std::shared_ptr<const ClusterConfig>> inferMachine(const std::vector<JobRecord>& runs, const std::string& name,
                                                          std::int64_t size);

/// Those that the runs name, in order.
Words clustersOf(const std::vector<JobRecord>& runs);

/// Gives a run whichever of its nodes and CPUs its file left out.
void completeSize(JobRecord& run, const ClusterConfig& config);

/// The partitions that a run names, spelled so that they can stand in a slurm.conf.
Words partitionsOf(const JobRecord& run);

} // namespace toroid
