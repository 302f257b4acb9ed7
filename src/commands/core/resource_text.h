// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// Formats those of the job's GRES requests that have this scope, as in `gres/gpu:a100:2`, or `gres:gpu:a100:2` before
/// Slurm 23.11. Since that release, those per task read `cpu=2,gres/gpu:a100=1`.
std::string formatGresRequests(const JobRequest& request, GresRequest::Per scope, SlurmVersion version);
/// Formats `--cpus-per-gpu` or `--mem-per-gpu`, as in `gres/gpu:2`. Returns an empty string for 0.
std::string formatAmountPerGpu(std::int64_t amount, SlurmVersion version);

/// Formats GRES counts, as in `gpu:a100:2,scratch:10G`.
std::string formatGres(const Counts& gres);

/// Formats the used amount of every configured GRES, including amounts of 0.
std::string formatGresUsed(const Counts& configured, const Counts& used);

/// Like formatGresUsed(), with the indexes of GPUs, as in `gpu:a100:2(IDX:0-1)`. On a node whose GPUs are only counted,
/// these are each type's lowest indexes.
std::string formatGresUsedWithIndexes(const NodeConfig& node, const NodeShare& used);

/// Formats licence counts, as in `matlab,fluent:4`.
std::string formatLicences(const Counts& licences);
/// Formats what the job asked for, which may be a choice such as `a|b:2`.
std::string formatLicences(const JobRequest& request);

/// Formats TRES weights, as in `cpu=1,gres/gpu=2.5`.
std::string formatWeights(const std::vector<TresWeight>& weights);

/// Returns a partition's OverSubscribe value, such as `FORCE:4`.
std::string formatOverSubscribe(const OverSubscribe& overSubscribe);
/// Returns a job's OverSubscribe value: `NO`, `YES` or `OK`.
std::string_view oversubscribeText(const JobRequest& request);

std::string_view nameOf(Oversubscription oversubscription);
std::string_view nameOf(Exclusivity exclusivity);
std::string_view nameOf(PreemptMode mode);

/// Returns `*` for 0, which means that the job didn't specify the count.
std::string countOrAny(int count);

std::int64_t taskCountOf(const Job& job);
int minCpusOnEachNode(const JobRequest& request);

} // namespace toroid
