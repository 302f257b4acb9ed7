// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

namespace toroid {

Explanation explainFaultObstacle(const Bitset& usable, const ClusterState& state)
{
    const auto& config = *state.config;
    Explanation explanation;
    Words causes;
    for (const auto& block : state.blocks) {
        if (!block.footprint.midplanes.intersects(usable))
            continue;
        const auto location = formatPlaces(block.footprint.places(), config);
        if (block.error) {
            causes.push_back(fmt::format("block {} on {} is in error ({})", block.name, location, block.reason));
            explanation.advice.push_back(
                fmt::format("An administrator can clear that: scontrol update BlockName={} State=RESUME", block.name));
        } else if (!block.failedComputeNodes.empty()) {
            causes.push_back(fmt::format("block {} on {} has failed c-nodes, and is rebooted when its jobs have ended",
                                         block.name, location));
        }
    }
    if (const auto boards = state.faults.boards | config.blueGene().controlSystem.missingBoards; !boards.empty())
        causes.push_back(fmt::format("node boards {} have failed or are missing",
                                     formatMidplaneParts(computeNodesOfBoards(boards), boardsPerMidplane, config)));
    if (!state.faults.cables.empty())
        causes.push_back(fmt::format("cables {} have failed", formatCables(state.faults.cables, config)));
    explanation.obstacle = fmt::format("No block can be made for it while {}.",
                                       causes.empty() ? "midplanes are down" : joined(causes, "; "));
    return explanation;
}

Shortage shortageOnTorus(const Demand& demand, const ClusterState& state, const Hardware& hardware)
{
    const auto& config = *state.config;
    const auto& busy = state.index.busy;
    auto withoutCables = busy;
    withoutCables.cables.clear();
    if (const auto placement = hardware.place(demand, withoutCables))
        return {"cables", fmt::format(" Midplanes {} are idle, but cables {} are in use.",
                                      config.nodes.format(placement->resources.nodes),
                                      formatCables(placement->resources.cables & busy.cables, config))};
    if (demand.minNodes < 2)
        return {demand.computeNodes < config.computeNodesPerNode() ? "c-nodes" : "midplanes"};
    const int idleCount = (demand.usable - busy.nodes).count();
    const auto supply = idleCount >= demand.minNodes
                            ? "enough are idle, but they make no block"
                            : fmt::format("{} {} idle", idleCount, idleCount == 1 ? "is" : "are");
    return {"midplanes", fmt::format(" Of the {} midplanes that it needs, {}.", demand.minNodes, supply)};
}

} // namespace toroid
