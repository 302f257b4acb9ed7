// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/partition.h"

#include <algorithm>

namespace toroid {

Result<Partition> PartitionSettings::appliedTo(Partition partition, const NodeTable& nodeTable) const
{
    if (nodes)
        partition.nodes = TRY(nodeTable.parse(*nodes));
    const auto replace = [](auto& value, const auto& setting) { value = setting ? setting : value; };
    replace(partition.defaultTime, defaultTime);
    replace(partition.disableRootJobs, disableRootJobs);
    replace(partition.overTimeLimit, overTimeLimit);
    replace(partition.preemptMode, preemptMode);

    if (powerSaving != PowerSavingTimes())
        partition.powerSaving = powerSaving;

    const auto replaceList = [](Words& list, const std::optional<std::string>& setting) {
        if (setting)
            list = equalsIgnoringCase(*setting, "ALL") ? Words() : listItems(lowered(*setting));
    };
    replaceList(partition.access.allowAccounts, allowAccounts);
    replaceList(partition.access.denyAccounts, denyAccounts);
    replaceList(partition.access.allowGroups, allowGroups);
    replaceList(partition.access.allowQos, allowQos);
    replaceList(partition.access.denyQos, denyQos);
    if (billingWeightsText || !billingWeights.empty()) {
        partition.billingWeights = billingWeights;
        partition.billingWeightsText = billingWeightsText.value_or("");
    }

    partition.priorityJobFactor = priorityJobFactor.value_or(partition.priorityJobFactor);
    partition.overSubscribe = overSubscribe.value_or(partition.overSubscribe);
    partition.rootOnly = rootOnly.value_or(partition.rootOnly);
    partition.graceTime = graceTime.value_or(partition.graceTime);
    partition.qos = qos.value_or(partition.qos);
    partition.topology = topology.value_or(partition.topology);
    partition.defaultMemory = defaultMemory.value_or(partition.defaultMemory);
    partition.maxMemory = maxMemory.value_or(partition.maxMemory);
    partition.gpuDefaults = {defaultCpusPerGpu.value_or(partition.gpuDefaults.cpus),
                             defaultMemoryPerGpuMb.value_or(partition.gpuDefaults.memoryMb)};
    partition.state = state.value_or(partition.state);
    partition.isDefault = isDefault.value_or(partition.isDefault);
    partition.hidden = hidden.value_or(partition.hidden);
    partition.maxTime = maxTime.value_or(partition.maxTime);
    partition.minNodes = minNodes.value_or(partition.minNodes);
    partition.maxNodes = maxNodes.value_or(partition.maxNodes);
    partition.priorityTier = priorityTier.value_or(partition.priorityTier);
    partition.exclusiveUser = exclusiveUser.value_or(partition.exclusiveUser);
    partition.exclusiveTopology = exclusiveTopology.value_or(partition.exclusiveTopology);
    partition.leastLoadedFirst = leastLoadedFirst.value_or(partition.leastLoadedFirst);
    partition.maxCpusPerNode = maxCpusPerNode.value_or(partition.maxCpusPerNode);
    partition.maxCpusPerSocket = maxCpusPerSocket.value_or(partition.maxCpusPerSocket);
    if (exclusiveNode == true)
        partition.overSubscribe.mode = OverSubscribe::Mode::Exclusive;
    else if (exclusiveNode && !overSubscribe && partition.overSubscribe.mode == OverSubscribe::Mode::Exclusive)
        partition.overSubscribe.mode = OverSubscribe::Mode::No;
    return partition;
}

void putPartition(std::vector<Partition>& partitions, Partition partition)
{
    for (auto& other : partitions)
        other.isDefault = other.isDefault && !partition.isDefault;
    if (const auto existing = std::ranges::find(partitions, partition.name, &Partition::name);
        existing != partitions.end())
        *existing = std::move(partition);
    else
        partitions.push_back(std::move(partition));
}

} // namespace toroid
