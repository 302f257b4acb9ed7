// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_record.h"

#include "cluster/file_patterns.h"
#include "cluster/run_usage.h"
#include "cluster/tracked_resources.h"

namespace toroid {
namespace {

void addDetailsForSacct(RunDetails& details, const Job& job, const ClusterState& state)
{
    const auto& request = *job.request;
    const auto memory = memoryRuleOf(job, state);
    if (job.size() != job.terms.size)
        details.requestedTres = requestedTresOf(job, state);
    details.priority = job.hold == Hold::None ? job.terms.priority : 0;
    details.restarts = job.restarts;
    details.lastBlockingReason = job.lastBlockingReason;
    details.group = request.group;
    details.requestedQos = request.qos;
    details.constraint = request.constraint;
    details.licences = request.licences;
    details.memoryPerCpuMb = memory.perCpu ? memory.megabytes : 0;
    details.segmentSize = request.segmentSize;
    details.exclusivity = exclusivityOf(job, state);
    details.oversubscription = oversubscriptionOf(job, state);
    details.wckey = request.wckey;
    details.mcsLabel = request.mcsLabel;
    details.extra = request.extra;
    details.workDirectory = request.workDirectory;
    details.inputPattern = request.inputPattern;
    details.outputPattern = request.outputPattern;
    details.errorPattern = request.errorPattern;
}

OverSubscribe::Mode overSubscribeModeFor(const Job& job, const ClusterState& state)
{
    const auto* partition = state.firstPartitionOf(job.terms);
    return partition != nullptr ? partition->overSubscribe.mode : OverSubscribe::Mode::No;
}

} // namespace

Exclusivity exclusivityOf(const Job& job, const ClusterState& state)
{
    switch (job.request->exclusiveTo) {
    case ExclusiveTo::User: return Exclusivity::User;
    case ExclusiveTo::McsLabel: return Exclusivity::McsLabel;
    case ExclusiveTo::Topology: return Exclusivity::Topology;
    case ExclusiveTo::Nobody: break;
    }
    const bool takesWholeNodes =
        job.request->exclusive || overSubscribeModeFor(job, state) == OverSubscribe::Mode::Exclusive;
    const auto* partition = state.firstPartitionOf(job.terms);
    if (partition != nullptr && partition->exclusiveTopology)
        return Exclusivity::Topology;
    if (takesWholeNodes)
        return Exclusivity::Node;
    return partition != nullptr && partition->exclusiveUser ? Exclusivity::User : Exclusivity::None;
}

Oversubscription oversubscriptionOf(const Job& job, const ClusterState& state)
{
    if (job.request->oversubscribe)
        return Oversubscription::Requested;
    const auto mode = overSubscribeModeFor(job, state);
    const bool isAllowed = mode == OverSubscribe::Mode::Yes || mode == OverSubscribe::Mode::Force;
    return isAllowed && !job.request->exclusive ? Oversubscription::Allowed : Oversubscription::No;
}

MemoryRule memoryRuleOf(const Job& job, const ClusterState& state)
{
    const auto& request = *job.request;
    if (request.memoryPerCpuMb > 0)
        return {request.memoryPerCpuMb, true};
    if (request.memoryPerNodeMb > 0 || request.allMemory || request.memoryPerGpuMb > 0)
        return {request.memoryPerNodeMb, false};
    const auto* partition = state.firstPartitionOf(job.terms);
    return partition != nullptr && partition->defaultMemory.megabytes > 0 ? partition->defaultMemory
                                                                          : state.config->select.defaultMemory;
}

Counts requestedTresOf(const Job& job, const ClusterState& state)
{
    auto billing = job.terms.billing;
    if (job.size() != job.terms.size) {
        // The start has replaced the request's billing with the allocation's. Without weights, billing counts the CPUs.
        const auto* partition = state.firstPartitionOf(job.terms);
        billing = partition != nullptr && partition->billingWeights.empty() ? job.terms.size.cpus : 0;
    }
    return tresOf(*job.request, job.terms.size, billing, *state.config);
}

JobRecord recordOf(const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& nodes = job.allocation.resources.nodes;
    const bool writesFiles = config.execution.isReal && job.started && job.request->kind == JobKind::Batch;
    JobRecord record{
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
    addDetailsForSacct(record.details, job, state);
    auto gpus = job.started ? heldGresOf(job) : job.terms.size.gres;
    std::erase_if(gpus.items, [](const Count& gres) { return !isGpu(gres.name); });
    if (!gpus.empty() && gpus != gpusInTres(record.details.tres))
        record.details.gpus = std::move(gpus);
    return record;
}

} // namespace toroid
