// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

namespace toroid {

Explanation explainFaultObstacle(const Bitset& usable, const ClusterState& state)
{
    const auto& config = *state.config;
    Explanation found;
    Words causes;
    for (const auto& block : state.blocks) {
        if (!block.footprint.midplanes.intersects(usable))
            continue;
        const auto where = formatPlaces(block.footprint.places(), config);
        if (block.error) {
            causes.push_back(fmt::format("block {} on {} is in error ({})", block.name, where, block.reason));
            found.advice.push_back(
                fmt::format("An administrator can clear that: scontrol update BlockName={} State=RESUME", block.name));
        } else if (!block.failedComputeNodes.empty()) {
            causes.push_back(fmt::format("block {} on {} has failed c-nodes, and is rebooted when its jobs have ended",
                                         block.name, where));
        }
    }
    if (const auto boards = state.faults.boards | config.blueGene().control.missingBoards; !boards.empty())
        causes.push_back(fmt::format("node boards {} have failed or are missing",
                                     formatMidplaneParts(computeNodesOfBoards(boards), boardsPerMidplane, config)));
    if (!state.faults.cables.empty())
        causes.push_back(fmt::format("cables {} have failed", formatCables(state.faults.cables, config)));
    found.obstacle = fmt::format("No block can be made for it while {}.",
                                 causes.empty() ? "midplanes are down" : joined(causes, "; "));
    return found;
}

Shortage shortageOnTorus(const Demand& demand, const ClusterState& state, const Hardware& hardware)
{
    const auto& config = *state.config;
    const auto& busy = state.index.busy;
    auto withoutCables = busy;
    withoutCables.cables.clear();
    if (const auto room = hardware.place(demand, withoutCables))
        return {"cables", fmt::format(" Midplanes {} are free, but cables {} are not.",
                                      config.nodes.format(room->resources.nodes),
                                      formatCables(room->resources.cables & busy.cables, config))};
    if (demand.minNodes < 2)
        return {demand.computeNodes < config.computeNodesPerNode() ? "c-nodes" : "midplanes"};
    const int free = (demand.usable - busy.nodes).count();
    const auto supply = free >= demand.minNodes ? "enough are free, but they make no block"
                                                : fmt::format("{} {} free", free, free == 1 ? "is" : "are");
    return {"midplanes", fmt::format(" Of the {} midplanes that it needs, {}.", demand.minNodes, supply)};
}

} // namespace toroid
