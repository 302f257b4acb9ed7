// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "scheduler/plan/node_occupants.h"

namespace toroid {
namespace {

std::string describeConflict(const NodeSharingTerms& own, const NodeSharingTerms& other)
{
    switch (own.conflictWith(other)) {
    case NodeSharingTerms::Conflict::Topology:
        return own.ownsBlocks ? "it shares no block or leaf switch with other jobs"
                              : "it can't share a block or leaf switch with a job that has --exclusive=topo or "
                                "ExclusiveTopo";
    case NodeSharingTerms::Conflict::User:
        return own.isExclusiveToUser ? fmt::format("it shares nodes only with jobs of {}", own.user)
                                     : fmt::format("{} has kept that room from other users", other.user);
    default: break;
    }
    return own.mcsLabel.empty()
               ? fmt::format("that room is kept for the MCS label {}", other.mcsLabel)
               : fmt::format("it shares nodes only with jobs that keep to the MCS label {}", own.mcsLabel);
}

std::string describeCpuCap(const Partition& partition, const NodeSharingRules& use, const NodeConfig& node)
{
    return fmt::format("the jobs of partition {} may hold only {} of {} together", partition.name,
                       countInWords(node.effectiveCpus() - use.cpusBeyondCap(node), "CPU"), node.name);
}

} // namespace

std::optional<Explanation> explainOccupantObstacle(Demand& demand, const Job& job, const Partition& partition,
                                                   const ClusterState& state, const Hardware& hardware)
{
    NodeOccupants occupants(state);
    const auto unrestricted = occupants.listIfNeeded() ? hardware.place(demand, state.index.busy) : std::nullopt;
    if (!unrestricted)
        return std::nullopt;
    const OccupantFilter filter(occupants, job, partition);
    const TimeSpan fromNowOn{Time::min(), Time::max()};
    filter.applyTo(demand, fromNowOn);
    if (hardware.place(demand, state.index.busy))
        return std::nullopt;

    const auto& nodes = unrestricted->resources.nodes;
    std::string cause;
    std::vector<JobId> holders;
    for (const int node : nodes) {
        const auto& config = state.config->nodes[node];
        const auto conflicts = filter.conflictsOn(node, fromNowOn);
        for (const auto* occupant : conflicts)
            holders.push_back(occupant->job);
        if (!conflicts.empty()) {
            cause = describeConflict(filter.exclusivity(), conflicts.front()->exclusivity);
        } else if (const auto* share = unrestricted->resources.shareOf(node);
                   share != nullptr && !filter.allows({.nodes = {node}, .shares = {*share}}, demand.use, fromNowOn)) {
            cause = describeCpuCap(partition, demand.use, config);
            for (const auto& occupant : occupants.on(node)) {
                if (occupant.partition == &partition)
                    holders.push_back(occupant.job);
            }
        }
    }
    if (holders.empty())
        return std::nullopt;
    std::ranges::sort(holders);
    holders.erase(std::ranges::unique(holders).begin(), holders.end());
    return Explanation{fmt::format("There is room for it on {}, but {}. It waits for what {}.",
                                   state.config->nodes.format(nodes), cause, describeHolders(holders, state)),
                       holders};
}

} // namespace toroid
