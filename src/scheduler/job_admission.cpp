// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/job_admission.h"

#include "scheduler/demand.h"

namespace toroid {
namespace {

Result<const Partition*> partitionFor(const JobRequest& request, const ClusterState& state)
{
    const auto* partition =
        request.partition.empty() ? state.defaultPartition() : state.findPartition(request.partition);
    if (partition != nullptr)
        return partition;

    Words names;
    for (const auto& known : state.partitions)
        names.push_back(known.name);
    const auto choices = names.empty() ? "the cluster has none" : "choose one of " + joined(names, ", ");
    if (request.partition.empty())
        return fail("No partition specified or system default partition: {}", choices);
    return fail("Invalid partition name specified: there is no partition '{}'; {}", excerpt(request.partition),
                choices);
}

Error limitError(WaitReason reason, const JobTerms& terms, const Partition& partition, const ClusterConfig& config)
{
    if (reason == WaitReason::PartitionTimeLimit) {
        return {fmt::format(
            "Requested time limit is invalid (missing or exceeds some limit): partition {} allows {} at most",
            partition.name, formatPaddedDuration(partition.maxTime))};
    }
    const int most = std::min(partition.maxNodes, partition.nodes.count() * config.computeNodesPerNode());
    return {fmt::format("Node count specification invalid: the job needs {} and partition {} allows {} to {}",
                        terms.size.computeNodes, partition.name, std::max(1, partition.minNodes), most)};
}

} // namespace

Result<JobSize> sizeFor(const JobRequest& request, const Partition& partition, const ClusterConfig& config,
                        const Hardware& hardware)
{
    Bitset required;
    if (!request.requiredNodes.empty() || !request.excludedNodes.empty()) {
        required = TRY(within("Invalid node name specified", config.nodes.parse(request.requiredNodes)));
        const auto excluded = TRY(within("Invalid node name specified", config.nodes.parse(request.excludedNodes)));
        if (const auto barred = (required - partition.nodes) | (required & excluded); !barred.empty()) {
            return fail("Requested node configuration is not available: {} is excluded, or not in partition {}",
                        config.nodes.format(barred), partition.name);
        }
    }
    return hardware.measure(request, partition.nodes, required);
}

Result<JobTerms> termsFor(const JobRequest& request, const ClusterState& state, const Hardware& hardware)
{
    const auto& config = *state.config;
    const auto& partition = *TRY(partitionFor(request, state));
    if (!partition.acceptsJobs()) {
        return fail("Required partition not available (inactive or drain): {} is {}", partition.name,
                    wordFor(partitionStates, partition.state));
    }

    JobTerms terms{
        .partition = partition.name,
        .size = TRY(sizeFor(request, partition, config, hardware)),
        .timeLimit = request.timeLimit.value_or(partition.defaultTime.value_or(partition.maxTime)),
        .account = request.account,
    };

    // As in Slurm, a job beyond a limit waits for the limit to change, and a held one may be mended before its release.
    if (const auto reason = brokenLimit(terms, partition, config)) {
        if (config.enforcePartitionLimits)
            return tl::make_unexpected(limitError(*reason, terms, partition, config));
        if (reason == WaitReason::PartitionNodeLimit)
            return terms;
    }
    const auto demand = demandOf(request, terms, partition, config);
    if (!request.hold && !hardware.place(demand, {}))
        return fail("Requested node configuration is not available: {}", hardware.explainMisfit(demand));
    return terms;
}

} // namespace toroid
