// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/placement_rules.h"

namespace toroid {

void addPreferredFeatures(Demand& demand, const Partition& partition, const ClusterConfig& config)
{
    // A feature may have been removed since the job was submitted, which leaves the job its constraint.
    auto choices = resolveConstraint(demand.request->preferredFeatures, config.nodes, config.modes);
    if (!choices)
        return;
    if (demand.choices.empty())
        demand.choices.emplace_back().all.byModes.push_back({demand.usable, {}});
    for (const auto& choice : *choices)
        demand.usable |= choice.all.nodes() & partition.nodes;
    demand.choices.insert(demand.choices.begin(), choices->begin(), choices->end());
}

NodeOrder nodeOrderFor(const Demand& demand, const Partition& partition, const ClusterConfig& config)
{
    const auto& request = *demand.request;
    const auto& select = config.select;
    const bool hasStrictTopology = demand.topology != nullptr && demand.topology->isStrict();
    if (request.isContiguous && !hasStrictTopology)
        return NodeOrder::Contiguous;
    // Sharing CPUs slows jobs down, so such a job takes the nodes where it shares the fewest.
    if (demand.use.oversubscription > 1)
        return NodeOrder::BusyFirst;
    if (request.isSpread && !hasStrictTopology)
        return NodeOrder::LowestFirst;
    if (select.leastLoadedFirst || partition.leastLoadedFirst)
        return NodeOrder::LeastLoaded;
    if (!select.sharesNodes() || hasStrictTopology)
        return NodeOrder::BusyFirst;
    const bool isSerial = std::max({request.tasks, request.tasksPerNode, request.maxNodes, demand.minNodes,
                                    demand.use.cpusPerTask, demand.use.minCpus})
                          <= 1;
    if (select.packsSerialJobsAtEnd && isSerial)
        return NodeOrder::HighestFirst;
    const auto& switches = demand.topology != nullptr ? demand.topology->switches : config.switches;
    if (!switches.empty() || !config.modes.groups.empty())
        return NodeOrder::BusyFirst;
    const bool takesFirstNode =
        (request.maxNodes == 1 || request.tasks == 1) && config.slurmVersion >= SlurmVersion{26, 5};
    return takesFirstNode ? NodeOrder::LowestFirst : NodeOrder::BestFit;
}

bool choosesAmongListedNodes(const JobRequest& request, const Bitset& listedNodes, const ClusterConfig& config)
{
    return request.maxNodes > 0 && listedNodes.count() > request.maxNodes && config.traits().allowsAnySize
           && config.slurmVersion >= SlurmVersion{23, 2};
}

} // namespace toroid
