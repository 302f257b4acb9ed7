// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/cluster_state.h"

#include <algorithm>

// The members of ClusterState that are about blocks and front ends.
namespace toroid {

const Block* ClusterState::findBlock(std::string_view name) const
{
    const auto found = std::ranges::find(blocks, name, &Block::name);
    return found == blocks.end() ? nullptr : &*found;
}

std::vector<const Job*> ClusterState::jobsIn(const Block& block) const
{
    std::vector<const Job*> found;
    for (const JobId id : index.running) {
        if (job(id).allocation.block == block.name)
            found.push_back(&job(id));
    }
    return found;
}

bool ClusterState::hasTooManyFailures(const Block& block) const
{
    const auto& torus = config->blueGene();
    const int failed = block.failedComputeNodes.count();
    return failed > 0
           && std::int64_t{failed} * 100 >= std::int64_t{torus.maxFailedPercent} * torus.sizeOf(block.footprint);
}

Outage ClusterState::outage() const
{
    if (!config->torus)
        return {};
    const auto& torus = config->blueGene();
    const auto boards = faults.boards | torus.controlSystem.missingBoards;
    Outage result{.computeNodes = computeNodesOfBoards(boards), .cables = faults.cables};
    // The link chips are on the node boards, so no cable route can pass through a midplane that lacks a board.
    for (const int midplane : midplanesTouchedBy(result.computeNodes))
        result.cables |= torus.shape.cablesAt(midplane);
    for (const int midplane : index.unavailable) {
        if (statusOf(midplane).down)
            result.downMidplanes.insert(midplane);
    }
    for (const auto& block : blocks) {
        if (block.error)
            result.computeNodes |= block.footprint.places().allComputeNodes();
        else if (!block.failedComputeNodes.empty() && hasTooManyFailures(block))
            result.closedComputeNodes |= block.footprint.places().allComputeNodes();
        result.closedComputeNodes |= block.failedComputeNodes;
    }
    result.closedComputeNodes |= result.computeNodes;
    return result;
}

const NodeStatus& ClusterState::statusOfFrontEnd(std::string_view name) const
{
    static const NodeStatus up;
    const auto found = std::ranges::find(frontEnds, name, &FrontEnd::name);
    return found == frontEnds.end() ? up : found->status;
}

bool ClusterState::lacksFrontEnd() const
{
    return !frontEnds.empty() && !config->frontEnds.empty()
           && std::ranges::none_of(config->frontEnds,
                                   [&](const std::string& name) { return statusOfFrontEnd(name).takesJobs(); });
}

} // namespace toroid
