// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"
#include "cluster/partition.h"

namespace toroid {

/// Formats those of the job's GRES requests that are per node, per job or per task, as `scope` says, as in
/// `gres:gpu:a100:2`.
std::string formatGresRequests(const JobRequest& request, GresRequest::Per scope);

/// Formats GRES counts, as in `gpu:a100:2,scratch:10G`.
std::string formatGres(const Counts& gres);

/// Formats the used amount of every configured GRES, including amounts of 0.
std::string formatGresUsed(const Counts& configured, const Counts& used);

/// Formats licence counts, as in `matlab,fluent:4`.
std::string formatLicences(const Counts& licences);

/// Formats TRES weights, as in `cpu=1,gres/gpu=2.5`.
std::string formatWeights(const std::vector<TresWeight>& weights);

/// Returns a partition's OverSubscribe value, such as `FORCE:4`.
std::string formatOverSubscribe(const OverSubscribe& overSubscribe);
/// Returns a job's OverSubscribe value: `NO`, `YES` or `OK`.
std::string_view oversubscribeText(const JobRequest& request);

std::string_view nameOf(PreemptMode mode);

/// Returns `*` for 0, which means that the job didn't specify the count.
std::string countOrAny(int count);

std::int64_t taskCountOf(const Job& job);
int minCpusOnEachNode(const JobRequest& request);

} // namespace toroid
