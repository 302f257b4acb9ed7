// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_record.h"

namespace toroid {

JobRecord recordOf(const Job& job, const ClusterConfig& config)
{
    return {
        .id = job.id,
        .name = job.request->name,
        .user = job.request->user,
        .account = job.request->account,
        .partition = job.terms.partition,
        .comment = job.request->comment,
        .state = job.state,
        .exitCode = job.exitCode,
        .submitted = job.submitted,
        .started = job.started,
        .ended = job.ended,
        .timeLimit = job.terms.timeLimit,
        .computeNodes = job.size().computeNodes,
        .cpus = job.size().cpus,
        .nodeList = config.nodes.format(job.allocation.resources.nodes),
        .connections = job.started && config.torus ? formatConnections(job.allocation.connections) : "",
        .backfilled = job.backfilled,
    };
}

} // namespace toroid
