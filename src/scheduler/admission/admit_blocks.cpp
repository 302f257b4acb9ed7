// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/admission_context.h"
#include "scheduler/machine/block_manager.h"
#include "scheduler/priority/preemption.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::string_view needsDynamicLayoutMessage = "Functionality not available with current block layout mode";

Result<BlockManager> blockManagerFor(std::string_view action, Admission& admission)
{
    TRY(admission.requireAdministrator(action));
    if (admission.hardware.torus() == nullptr)
        return failBecause("Requested operation not supported on this system", "only a BlueGene has blocks");
    return BlockManager(admission.state, *admission.hardware.torus(), admission.facts);
}

void setError(Block block, const std::string& reason, BlockManager& manager, const Admission& admission)
{
    manager.stopJobs(block);
    block.error = true;
    block.reason = reason.empty() ? "set to error by " + admission.actor.name : reason;
    manager.put(block);
}

Block withoutError(Block block)
{
    block.error = false;
    block.reason.clear();
    block.failedBoots = 0;
    return block;
}

void removeBlock(const Block& block, BlockManager& manager, const ClusterState& state)
{
    // A midplane is divided into small blocks completely or not at all, so removing one removes its siblings.
    for (const auto& other : state.blocks) {
        const bool isSibling = block.footprint.isSmall() && other.footprint.isSmall()
                               && other.footprint.midplanes == block.footprint.midplanes;
        if (isSibling || &other == &block) {
            manager.stopJobs(other);
            manager.remove(other.name);
        }
    }
}

/// Adds the largest small blocks that lie wholly within `computeNodes`, looking at `count` c-nodes from `first`.
void addSmallBlocks(std::vector<Footprint>& footprints, int midplane, const Bitset& computeNodes, int first, int count)
{
    const bool hasWholeRange = computeNodes.nextAbsent(first) >= first + count;
    if (hasWholeRange) {
        footprints.push_back(Footprint::inside(midplane, first, count));
    } else if (count > boardSize) {
        addSmallBlocks(footprints, midplane, computeNodes, first, count / 2);
        addSmallBlocks(footprints, midplane, computeNodes, first + count / 2, count / 2);
    }
}

/// Carries out `SubMPName=` with LayoutMode=STATIC or OVERLAP, on the small blocks that bluegene.conf defines.
Result<> updateFixedSmallBlocks(const Bitset& computeNodes, const UpdateHardware& command, BlockManager& manager,
                                const Admission& admission)
{
    auto blocks = admission.state.blocks;
    auto unsplitMidplanes = midplanesTouchedBy(computeNodes);
    for (const auto& block : blocks)
        unsplitMidplanes -= block.footprint.isSmall() ? block.footprint.midplanes : Bitset();
    if (!unsplitMidplanes.empty())
        return failBecause(needsDynamicLayoutMessage,
                           "bluegene.conf defines no small blocks on {}; change the state of a block instead",
                           admission.config.nodes.format(unsplitMidplanes));

    // Blocks may overlap. Of those that contain a failed c-node, the smallest goes into error and the others are freed.
    std::ranges::stable_sort(blocks, {},
                             [&](const Block& block) { return admission.config.blueGene().sizeOf(block.footprint); });
    auto notYetInError = computeNodes;
    for (const auto& block : blocks) {
        const auto blockComputeNodes = block.footprint.places().allComputeNodes();
        if (!blockComputeNodes.intersects(computeNodes))
            continue;
        if (!command.fails) {
            if (block.error && block.footprint.isSmall())
                manager.free(withoutError(block));
        } else if (block.footprint.isSmall() && blockComputeNodes.intersects(notYetInError)) {
            setError(block, command.reason, manager, admission);
            notYetInError -= blockComputeNodes;
        } else {
            manager.free(block);
        }
    }
    return {};
}

/// Carries out `SubMPName=`: puts the c-nodes of some I/O nodes into blocks in error, or takes them out again.
Result<> updateIoNodes(const UpdateHardware& command, BlockManager& manager, const Admission& admission)
{
    const auto& torus = admission.config.blueGene();
    const auto requestedHardware =
        TRY(withErrorContext("Invalid SubMPName", parseMidplaneParts(command.list, torus.ioNodesPerMidplane,
                                                                     "I/O nodes", admission.config)));
    // The range is widened to whole node boards, because several I/O nodes may serve one board and no block is smaller.
    Bitset computeNodes;
    requestedHardware.forEachRange([&](int first, int end) {
        computeNodes.insertRange(first - first % boardSize, end + (boardSize - end % boardSize) % boardSize);
    });

    if (torus.layout != LayoutMode::Dynamic)
        return updateFixedSmallBlocks(computeNodes, command, manager, admission);
    Bitset alreadyInError;
    for (const auto& block : admission.state.blocks) {
        const auto blockComputeNodes = block.footprint.places().allComputeNodes();
        if (!blockComputeNodes.intersects(computeNodes) || (!command.fails && !block.error))
            continue;
        alreadyInError |= block.error ? blockComputeNodes : Bitset();
        manager.free(command.fails ? block : withoutError(block));
    }
    // A failure needs new blocks in error for the c-nodes that aren't in one yet. A repair has just cleared the error
    // of whole blocks, so it needs new ones for their c-nodes that it doesn't name.
    const auto newErrorComputeNodes = command.fails ? computeNodes - alreadyInError : alreadyInError - computeNodes;
    for (const int midplane : midplanesTouchedBy(newErrorComputeNodes)) {
        std::vector<Footprint> footprints;
        addSmallBlocks(footprints, midplane, withinMidplane(midplane, newErrorComputeNodes), 0, midplaneSize);
        for (const auto& smallBlock : footprints)
            setError(manager.findOrCreate(smallBlock, torus), command.reason, manager, admission);
    }
    return {};
}

Result<> updateComputeNodes(const UpdateHardware& command, BlockManager& manager, Admission& admission)
{
    const auto& state = admission.state;
    const auto requestedHardware =
        TRY(withErrorContext("Invalid ComputeNodes", parsePlaces(command.list, admission.config)));
    auto unbootedPlaces = requestedHardware;
    for (auto block : state.blocks) {
        const auto affectedPlaces = block.footprint.places() & requestedHardware;
        if (block.state != BlockState::Ready || affectedPlaces.nodes.empty())
            continue;
        unbootedPlaces = unbootedPlaces - affectedPlaces;
        block.failedComputeNodes = command.fails ? block.failedComputeNodes | affectedPlaces.allComputeNodes()
                                                 : block.failedComputeNodes - affectedPlaces.allComputeNodes();
        for (const auto* job : state.jobsIn(block)) {
            if (command.fails && job->allocation.resources.places().intersects(affectedPlaces))
                addFailure(admission.facts, *job, JobState::NodeFail, state.now);
        }
        manager.put(block);
    }
    if (command.fails && !unbootedPlaces.nodes.empty())
        return failBecause("Invalid node state specified",
                           "{} is in no booted block, and a boot would mend it; for a lasting "
                           "fault, fail its NodeBoard",
                           formatPlaces(unbootedPlaces, admission.config));
    return {};
}

/// Fails or repairs cables or node boards, and frees the booted blocks that a fault affects.
Result<> updateFaults(const UpdateHardware& command, BlockManager& manager, Admission& admission)
{
    auto newState = admission.state;
    Bitset requestedHardware;
    if (command.kind == UpdateHardware::Kind::Cables) {
        requestedHardware = TRY(withErrorContext("Invalid Cable", parseCables(command.list, admission.config)));
    } else {
        for (const int computeNode :
             TRY(withErrorContext("Invalid NodeBoard", parseMidplaneParts(command.list, boardsPerMidplane,
                                                                          "node boards", admission.config))))
            requestedHardware.insert(computeNode / boardSize);
    }
    auto& failed = command.kind == UpdateHardware::Kind::Cables ? newState.faults.cables : newState.faults.boards;
    failed = command.fails ? failed | requestedHardware : failed - requestedHardware;
    admission.facts.emplace_back(FaultsChanged{newState.faults});

    // The blocks are dropped from the copy, so that a block in error doesn't count as failed hardware.
    newState.blocks.clear();
    const auto outage = newState.outage();
    for (const auto& block : admission.state.blocks) {
        if (block.isActive() && outage.affects(block.footprint))
            manager.free(block);
    }
    return {};
}

} // namespace

Result<> admitCommand(const UpdateBlock& command, Admission& admission)
{
    auto manager = TRY(blockManagerFor("change blocks", admission));
    const auto* block = admission.state.findBlock(command.name);
    if (block == nullptr)
        return failBecause("Invalid block name specified", "there is no block '{}'; 'scontrol show block' lists them",
                           excerpt(command.name));
    switch (command.action) {
    case BlockAction::Error: setError(*block, command.reason, manager, admission); break;
    case BlockAction::Resume: manager.put(withoutError(*block)); break;
    case BlockAction::Free: manager.free(withoutError(*block)); break;
    case BlockAction::Recreate:
        manager.stopJobs(*block);
        manager.remove(block->name);
        manager.create(block->footprint, admission.config.blueGene().imagesFor({}, block->footprint));
        break;
    case BlockAction::Remove:
        if (admission.config.blueGene().layout != LayoutMode::Dynamic)
            return failBecause(needsDynamicLayoutMessage,
                               "bluegene.conf defines this block; take it out there, and reconfigure");
        removeBlock(*block, manager, admission.state);
        break;
    }
    return {};
}

Result<> admitCommand(const UpdateHardware& command, Admission& admission)
{
    auto manager = TRY(blockManagerFor("change hardware", admission));
    if (trimmed(command.list).empty())
        return failBecause("No changes specified", "the list is empty");
    if (command.kind != UpdateHardware::Kind::Cables && !admission.config.blueGene().dividesMidplanes())
        return failBecause("Requested operation not supported on this system",
                           "the inside of a midplane is known only for MidplaneNodeCnt=512");
    switch (command.kind) {
    case UpdateHardware::Kind::IoNodes: return updateIoNodes(command, manager, admission);
    case UpdateHardware::Kind::ComputeNodes: return updateComputeNodes(command, manager, admission);
    default: return updateFaults(command, manager, admission);
    }
}

Result<> admitCommand(const UpdateFrontEnds& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change front ends"));
    const auto& state = admission.state;
    const bool isDown = command.action == NodeAction::Down;
    if (takesOutOfService(command.action) && trimmed(command.reason).empty())
        return fail("You must specify a reason when DOWNING or DRAINING a frontend node. Request denied");
    const auto names = TRY(withErrorContext("Invalid node name specified", expandHosts(command.names)));
    for (const auto& name : names) {
        if (!contains(admission.config.frontEnds, name))
            return failBecause("Invalid node name specified", "there is no front end {}", excerpt(name));
        const NodeStatus outOfService{.down = isDown || state.statusOfFrontEnd(name).down,
                                      .drain = command.action == NodeAction::Drain,
                                      .reason = command.reason,
                                      .setBy = admission.actor.name,
                                      .since = state.now,
                                      .fail = command.action == NodeAction::Fail};
        admission.facts.emplace_back(
            FrontEndChanged{{name, takesOutOfService(command.action) ? outOfService : NodeStatus()}});
    }
    for (const JobId id : state.index.running) {
        if (isDown && contains(names, state.job(id).allocation.frontEnd))
            addFailure(admission.facts, state.job(id), JobState::NodeFail, state.now);
    }
    return {};
}

Result<> admitCommand(const ColdStart& /*command*/, Admission& admission)
{
    TRY(admission.requireAdministrator("cold-start the cluster"));
    auto cleared = admission.state;
    for (const auto* job : cleared.jobs.all()) {
        if (!job->isFinished())
            admission.facts.emplace_back(JobEnded{job->id, JobState::Cancelled});
    }
    for (const auto& reservation : cleared.reservations)
        admission.facts.emplace_back(ReservationDeleted{reservation.name});
    for (const auto& block : std::exchange(cleared.blocks, {}))
        admission.facts.emplace_back(BlockDeleted{block.name});
    syncBlocksWithConfig(admission.config, admission.hardware, cleared, admission.facts);
    return {};
}

} // namespace toroid
