// SPDX-License-Identifier: GPL-3.0-only
#include "config/dynamic_nodes.h"
#include "scheduler/admission/admission_context.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the cluster's partitions, which scontrol may have changed, with the node numbers of `newConfig`. New nodes
/// join a partition as slurm.conf says or, if scontrol has set its nodes, when it has all the others.
std::vector<Partition> partitionsWithNewNodes(const ClusterConfig& newConfig, const ClusterState& state)
{
    const auto& oldConfig = *state.config;
    const auto allOldNodes = Bitset::filled(oldConfig.nodes.count());
    const auto renumbered = [&](const Bitset& nodes) { return newConfig.nodes.renumbered(nodes, oldConfig.nodes); };
    const auto newNodes = Bitset::filled(newConfig.nodes.count()) - renumbered(allOldNodes);
    auto partitions = state.partitions;
    for (auto& partition : partitions) {
        const auto configured = std::ranges::find(newConfig.partitions, partition.name, &Partition::name);
        const bool hadAllNodes = partition.nodes == allOldNodes;
        partition.nodes = renumbered(partition.nodes);
        if (configured != newConfig.partitions.end() && configured->nodes - newNodes == partition.nodes)
            partition.nodes = configured->nodes;
        else if (hadAllNodes)
            partition.nodes |= newNodes;
    }
    return partitions;
}

/// A new configuration resets partitions, node states and layouts, so further facts put back what they were.
Result<> changeDynamicNodes(const DynamicNodes& dynamicNodes, Admission& admission)
{
    const auto config = TRY(withDynamicNodes(admission.config, dynamicNodes));
    const auto partitions = partitionsWithNewNodes(*config, admission.state);
    admission.facts.emplace_back(Configured{config});
    for (const auto& partition : config->partitions) {
        if (admission.state.findPartition(partition.name) == nullptr)
            admission.facts.emplace_back(PartitionDeleted{partition.name});
    }
    for (const auto& partition : partitions)
        admission.facts.emplace_back(PartitionChanged{partition});
    keepNodeStatuses(Bitset::filled(config->nodes.count()), *config, admission);
    TRY(keepLayoutEdits(*config, admission));
    resizeWaitingJobs(partitions, *config, *Hardware::of(config), admission);
    return {};
}

} // namespace

Result<std::shared_ptr<ClusterConfig>> keepDynamicNodes(const ClusterConfig& newConfig, const Admission& admission)
{
    auto dynamicNodes = dynamicNodesOf(admission.config);
    std::erase_if(dynamicNodes, [&](const auto& entry) {
        const auto node = newConfig.nodes.find(entry.first);
        return node && newConfig.nodes[*node].dynamicSettings.empty();
    });
    if (dynamicNodes == dynamicNodesOf(newConfig))
        return std::make_shared<ClusterConfig>(newConfig);
    return withErrorContext("the nodes that scontrol created", withDynamicNodes(newConfig, dynamicNodes));
}

void keepNodeStatuses(const Bitset& nodes, const ClusterConfig& newConfig, Admission& admission)
{
    Bitset withInitialStatus;
    for (const auto& initial : newConfig.initialStatuses)
        withInitialStatus |= initial.nodes;
    std::vector<NodesChanged> changes;
    for (const int node : nodes) {
        const auto oldNode = admission.config.nodes.find(newConfig.nodes[node].name);
        if (!oldNode)
            continue;
        const auto& status = admission.state.statusOf(*oldNode);
        if (!withInitialStatus.contains(node) && !status.future)
            continue;
        if (changes.empty() || changes.back().status != status)
            changes.push_back({{}, status});
        changes.back().nodes.insert(node);
    }
    admission.facts.insert(admission.facts.end(), changes.begin(), changes.end());
}

Result<> admitCommand(const CreateNodes& command, Admission& admission)
{
    TRY(admission.requireAdministrator("create nodes"));
    const auto& config = admission.config;
    if (config.select.plugin != SelectConfig::Plugin::ConsTres || config.torus)
        return failBecause("Access/permission denied", "dynamic nodes need select/cons_tres");
    const auto names = TRY(withErrorContext("Invalid node name specified", expandHosts(command.nodes)));
    const auto isNameCharacter = [](char c) { return isLetterOrDigit(c) || c == '-' || c == '_' || c == '.'; };
    auto dynamicNodes = dynamicNodesOf(config);
    for (const auto& name : names) {
        if (!std::ranges::all_of(name, isNameCharacter) || contains({"all", "default"}, lowered(name)))
            return failBecause("Invalid node name specified", "a node can't be called '{}'", excerpt(name));
        if (config.nodes.find(name) || !dynamicNodes.emplace(name, command.settings).second)
            return failBecause("Node already exists in the node table", "{}", name);
    }
    if (names.empty() || command.settings.empty())
        return failBecause("Invalid node name specified", "name the nodes, and give their State=");
    if (config.nodes.count() + std::ssize(names) > config.maxNodeCount)
        return failBecause("The node table is full", "there would be {} nodes; raise MaxNodeCount, which is {}",
                           config.nodes.count() + std::ssize(names),
                           std::max(config.maxNodeCount, config.nodes.count()));
    return changeDynamicNodes(dynamicNodes, admission);
}

Result<> admitCommand(const DeleteNodes& command, Admission& admission)
{
    TRY(admission.requireAdministrator("delete nodes"));
    const auto& state = admission.state;
    const auto& table = admission.config.nodes;
    const auto nodes = TRY(withErrorContext("Invalid node name specified", table.parse(command.nodes)));
    if (nodes.empty())
        return failBecause("Invalid node name specified", "name the nodes");
    auto dynamicNodes = dynamicNodesOf(admission.config);
    for (const int node : nodes) {
        if (dynamicNodes.erase(table[node].name) == 0)
            return failBecause("Invalid node state specified", "{} is in slurm.conf; only dynamic nodes can be deleted",
                               table[node].name);
    }
    if (const auto busy = nodes & state.occupiedNodes(); !busy.empty())
        return failBecause("Requested nodes are busy", "jobs run on {}", excerpt(table.format(busy)));
    for (const auto& reservation : state.reservations) {
        if (reservation.nodes.intersects(nodes))
            return failBecause("Requested nodes are busy", "reservation {} has {}", reservation.name,
                               excerpt(table.format(reservation.nodes & nodes)));
    }
    return changeDynamicNodes(dynamicNodes, admission);
}

} // namespace toroid
