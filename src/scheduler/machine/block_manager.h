// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/torus/torus_hardware.h"

#include <set>

namespace toroid {

/// Creates, boots, frees and removes blocks by appending facts. It also applies them to its own copy of the blocks, so
/// that one change can build on another before the state has seen either.
class BlockManager {
public:
    BlockManager(const ClusterState& state, const TorusHardware& torus, Facts& facts);

    [[nodiscard]] const std::vector<Block>& blocks() const
    {
        return m_changedBlocks ? *m_changedBlocks : m_state.blocks;
    }

    /// Finds or creates the block for a placement, boots it if needed, and sets the allocation's block and overhead.
    /// `busy` is what all other jobs hold.
    void prepare(Allocation& allocation, const JobRequest& request, const Resources& busy);
    /// Finds or creates the block with this footprint, and frees the blocks that conflict with it. LayoutMode=DYNAMIC
    /// removes those instead, unless they are in error.
    Block findOrCreate(const Footprint& footprint, const TorusConfig& config);
    Block create(const Footprint& footprint, const Images& images = {});
    /// Adds the block, or replaces the one with its name.
    void put(const Block& block);
    void remove(const std::string& name);

    /// Requeues the block's jobs if they allow it, and fails the others.
    void stopJobs(const Block& block);
    /// Stops the block's jobs and sets it to Free. Returns the changed block.
    Block free(Block block);
    /// Ends a boot whose time is up. A failed boot is retried a few times.
    void finishBoot(Block block);

private:
    std::vector<Block>& blocksToChange();

    void boot(Block& block) const;
    void fillMidplaneAround(const Footprint& smallBlock);
    [[nodiscard]] std::string unusedName();

    const ClusterState& m_state;
    const ControlSystem& m_controlSystem;
    Facts& m_facts;
    /// The state's blocks are copied only at the first change, because most starts find their block already booted.
    std::optional<std::vector<Block>> m_changedBlocks;
    std::int64_t m_blocksCreated = 0;
    /// The state still lists these jobs as running, and they must not be stopped twice.
    std::set<JobId> m_stoppedJobs;
};

/// Ends the boots that are due, and frees each block with failed c-nodes once it has no jobs. If the block has reached
/// MaxBlockInError and all its jobs have a QOS in RebootQOSList, they are requeued for that.
void advanceBlockBoots(const ClusterState& state, const Hardware& hardware, Facts& facts);

/// Removes the blocks that a configuration doesn't allow, stops their jobs, and creates the blocks that it defines.
void syncBlocksWithConfig(const ClusterConfig& config, const Hardware& hardware, const ClusterState& state,
                          Facts& facts);

} // namespace toroid
