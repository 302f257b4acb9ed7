// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_record.h"
#include "cluster/file_patterns.h"

namespace toroid {

JobRecord recordOf(const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& nodes = job.allocation.resources.nodes;
    const bool writesFiles = config.execution.isReal && job.started && job.request->kind == JobKind::Batch;
    return {
        .id = job.userFacingId().id,
        .name = job.request->name,
        .user = job.request->user,
        .account = job.terms.account,
        .partition = job.terms.partition,
        .comment = job.request->comment,
        .state = job.shownState(),
        .exitCode = job.exitCode,
        .submitted = job.submitted,
        .started = job.started,
        .ended = job.ended,
        .timeLimit = job.terms.timeLimit,
        .computeNodes = job.size().computeNodes,
        .cpus = job.size().cpus,
        .nodeList = formatPlaces(job.allocation.resources.places(), config),
        .connections = job.started && config.torus ? config.torus->textOf(job.allocation.connections) : "",
        .backfilled = job.backfilled,
        .details =
            {
                .kind = job.request->kind,
                .arrayIndex = job.userFacingId().arrayIndex,
                .rawId = job.arrayTask ? job.arrayTask->rawId : job.id,
                .qos = job.terms.qos,
                .reservation = job.request->reservation,
                .eligible = job.eligibleSince,
                .suspendedFor = job.suspendedFor + (state.now - job.suspendedSince.value_or(state.now)),
                .tres = tresOf(*job.request, job.size(), job.terms.billing, config),
                .firstNode = config.torus
                                 ? formatPlaces(job.allocation.resources.places() & Places{nodes.lowest(1)}, config)
                                 : config.nodes.format(nodes.lowest(1)),
                .steps = job.steps,
                .block = job.allocation.block,
                .watts = job.allocation.power.watts,
                .kilohertz = job.allocation.power.kilohertz,
                .sortsMemory = job.request->sortsMemory.value_or(config.sortsMemory),
                .measured = job.measured,
                .outputPath = writesFiles ? outputPathOf(job, config) : "",
                .errorPath = writesFiles ? errorPathOf(job, config) : "",
                .hetComponent = job.request->hetComponent,
            },
    };
}

} // namespace toroid
