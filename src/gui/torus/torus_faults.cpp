// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_faults.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <algorithm>

namespace toroid {
namespace {

void addNodeFaults(const ClusterState& state, const TorusGrid& grid, std::vector<TorusFault>& faults)
{
    for (const int cell : grid.cellsOf(state.index.unavailable)) {
        const int node = grid.nodeAt(cell);
        const auto nodeState = state.stateOf(node);
        if (nodeState == NodeState::Future)
            continue;
        auto name = toQString(state.config->nodes[node].name);
        // A midplane's name is its coordinates, but an ordinary node's isn't.
        if (const auto at = grid.shape.coordinateOf(cell); grid.nodeTorus)
            name = TorusFault::tr("%1 (X %2, Y %3, Z %4)")
                       .arg(name)
                       .arg(at[dimensionX])
                       .arg(at[dimensionY])
                       .arg(at[dimensionZ]);
        faults.push_back({{{node}},
                          {},
                          name,
                          TorusFault::tr("%1: %2").arg(name, Wording::state(nodeState)),
                          Theme::instance().colourOf(nodeState)});
    }
}

void addBlueGeneFaults(const ClusterState& state, std::vector<TorusFault>& faults)
{
    const auto& config = *state.config;
    const auto add = [&](const Places& places, const QString& problem) {
        const auto name = toQString(config.nodes.format(places.nodes));
        faults.push_back({places, {}, name, TorusFault::tr("%1: %2").arg(name, problem), Theme::instance().danger()});
    };
    const auto computeNodesOfFailedBoards = computeNodesOfBoards(state.faults.boards);
    for (const int midplane : midplanesTouchedBy(computeNodesOfFailedBoards)) {
        const auto computeNodes = withinMidplane(midplane, computeNodesOfFailedBoards);
        const int count = computeNodes.count() / boardSize;
        add(Places::ofComputeNodes(toMachineNumbers(midplane, computeNodes)),
            count == 1 ? TorusFault::tr("Node board %1 failed").arg(computeNodes.next(0) / boardSize)
                       : TorusFault::tr("%n node board(s) failed", nullptr, count));
    }
    for (const auto& block : state.blocks) {
        if (block.error)
            add(block.footprint.places(), TorusFault::tr("Block in error"));
        else if (!block.failedComputeNodes.empty())
            add(Places::ofComputeNodes(block.failedComputeNodes),
                TorusFault::tr("%n c-node(s) failed", nullptr, block.failedComputeNodes.count()));
    }
    for (const int cable : state.faults.cables) {
        const auto name = toQString(formatCables({cable}, config));
        faults.push_back({{{config.blueGene().shape.cableAt(cable).midplane}},
                          cable,
                          name,
                          TorusFault::tr("Cable %1 failed").arg(name),
                          Theme::instance().danger()});
    }
}

} // namespace

std::vector<TorusFault> TorusFault::allIn(const ClusterState& state, const TorusGrid& grid)
{
    std::vector<TorusFault> faults;
    if (!grid.nodeTorus)
        addBlueGeneFaults(state, faults);
    addNodeFaults(state, grid, faults);
    const auto isFailure = [](const TorusFault& fault) { return fault.colour == Theme::instance().danger(); };
    std::ranges::stable_partition(faults, isFailure);
    return faults;
}

} // namespace toroid
