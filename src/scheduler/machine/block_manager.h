// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/torus/torus_hardware.h"

namespace toroid {

/// Builds, boots, frees and dismantles blocks. It adds the facts for that, and follows them in its own copy of the
/// blocks, so that one change can build on another before any is applied.
class BlockManager {
public:
    BlockManager(const ClusterState& state, const TorusHardware& torus, Facts& facts);

    [[nodiscard]] const std::vector<Block>& blocks() const { return m_changed ? *m_changed : m_state.blocks; }

    /// Gets the block of a placement ready for its job, and completes the allocation. `busy` is without the job.
    void prepare(Allocation& allocation, const JobRequest& request, const Resources& busy);
    /// The block with this hardware. In DYNAMIC layout it is built if need be, in place of those that overlap it.
    Block obtain(const Footprint& footprint, const TorusConfig& config);
    Block create(const Footprint& footprint, const Images& images = {});
    void put(const Block& block);
    void remove(const std::string& name);

    /// Requeues the block's jobs where they allow it, and fails the others.
    void stopJobs(const Block& block);
    void stopJob(const Job& job);
    /// Stops its jobs and unboots it. Gives the block as it then is.
    Block free(Block block);
    /// For a block whose boot is due to end.
    void finishBoot(Block block);

private:
    std::vector<Block>& blocksToChange();

    void boot(Block& block) const;
    void fillMidplaneAround(const Footprint& small);
    [[nodiscard]] std::string freshName();

    const ClusterState& m_state;
    const ControlSystem& m_controlSystem;
    Facts& m_facts;
    /// Copied at the first change, as most starts find their block booted.
    std::optional<std::vector<Block>> m_changed;
    std::int64_t m_blockCount = 0;
    std::vector<JobId> m_stopped;
};

/// Boots that are due to end, and blocks with failed c-nodes that can be rebooted now.
void tendBlocks(const ClusterState& state, const Hardware& hardware, Facts& facts);

/// Dismantles the blocks that a configuration doesn't allow, with their jobs, and makes those that it defines.
void matchBlocks(const ClusterConfig& config, const Hardware& hardware, const ClusterState& state, Facts& facts);

} // namespace toroid
