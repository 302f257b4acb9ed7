// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"

namespace toroid {

/// Returns the smallest machine that the runs fit on, or `size` single-CPU nodes if a trace's header gave a size. It
/// has a slurm.conf, so that a fork can change it. It is called `name` unless the runs name their cluster.
Result<std::shared_ptr<const ClusterConfig>> inferMachine(const RunTotals& totals, const std::string& name,
                                                          std::int64_t size);
/// The runs must be sorted by submit time.
Result<std::shared_ptr<const ClusterConfig>> inferMachine(const std::vector<JobRecord>& runs, const std::string& name,
                                                          std::int64_t size);
tl::unexpected<Error> inferenceFailure(std::string_view cause);

/// How to count CPUs is known only after all runs. If the totals assumed otherwise, this returns the counting with
/// which they must be added up again.
std::optional<CpuCounting> correctedCounting(const RunTotals& totals, std::int64_t size);

/// Returns whether two inferred machines differ at most in the CPUs, memory and GRES of their nodes.
bool differOnlyInNodeSizes(const ClusterConfig& first, const ClusterConfig& second);

/// Fills in the run's count of nodes or CPUs, if its file left one out.
void completeSize(JobRecord& run, const ClusterConfig& config);
/// Undoes completeSize(), so that the size can be completed for another machine.
void forgetDerivedSize(JobRecord& run);

/// Replaces any character that slurm.conf doesn't allow in a name.
std::string sanitizedName(std::string text);
/// Returns the sanitized names of the run's partitions.
Words partitionsOf(const JobRecord& run);

} // namespace toroid
