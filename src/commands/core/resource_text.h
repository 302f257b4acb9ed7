// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"
#include "cluster/partition.h"

namespace toroid {

/// `gpu`, `gpu:2`, `gpu:a100:2,scratch:10G`, or `none`. What is asked for 0 times is left out.
Result<std::vector<GresRequest>> parseGres(std::string_view list, GresRequest::Per per = GresRequest::Per::Node);

/// The same without the name, as `--gpus` takes it: `2` or `a100:2`.
Result<std::vector<GresRequest>> parseGpus(std::string_view list, GresRequest::Per per);

/// `gres:gpu:a100:2`, for those that count per node, job or task.
std::string formatGresRequests(const JobRequest& request, GresRequest::Per per);

/// `gpu:a100:2,scratch:10G`.
std::string formatGres(const Counts& gres);

/// How much of each of a node's GRES is taken, even if none is.
std::string formatGresUsed(const Counts& configured, const Counts& used);

/// `matlab,fluent:4`.
std::string formatLicences(const Counts& licences);

/// `cpu=1,gres/gpu=2.5`.
std::string formatWeights(const std::vector<TresWeight>& weights);

/// A partition's OverSubscribe, and a job's.
std::string formatSharing(const Sharing& sharing);
std::string_view sharingOf(const JobRequest& request);

std::string_view nameOf(PreemptMode mode);

/// `*` for a count that the job leaves open.
std::string countOrAny(int count);

std::int64_t taskCountOf(const Job& job);
int leastCpusPerNode(const JobRequest& request);

} // namespace toroid
