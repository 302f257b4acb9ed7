// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/torus/torus_hardware.h"

namespace toroid {

/// Places jobs on a BlueGene in STATIC or OVERLAP layout, where they run in the blocks that bluegene.conf defines.
class FixedBlocks final : public TorusHardware {
public:
    explicit FixedBlocks(TorusConfig torus);

    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& busy) const override;
    [[nodiscard]] bool hasRoomFor(const Resources& wanted, const Resources& busy) const override;
    [[nodiscard]] std::string whyItCannotFit(const Demand& demand) const override;
    [[nodiscard]] bool allowsSubBlockJobs(const Footprint& footprint) const override;
    [[nodiscard]] Bitset cablesWithin(const Bitset& midplanes) const override;
    [[nodiscard]] bool displacesBlockWithin(const Footprint& enclosingBlock, const Bitset& midplanes) const override;

protected:
    [[nodiscard]] std::vector<int> blockSizes() const override;
    [[nodiscard]] int midplanesInLargestBlockFor(const JobRequest& request, const JobSize& size) const override;
    [[nodiscard]] int sizeWhilePending(const JobRequest& request, int minimum, int maximum) const override;
    [[nodiscard]] std::vector<Footprint> blocksForSubBlockJobs(int midplane, const Demand& demand,
                                                               const Resources& busy) const override;

private:
    [[nodiscard]] bool hasRequestedShape(const Footprint& footprint, const JobRequest& request) const;
    /// Returns the blocks in which the sub-block jobs of `resources` run. Such a job holds only its c-nodes, but its
    /// block keeps more hardware busy.
    [[nodiscard]] std::vector<const Footprint*> enclosingBlocksOf(const Resources& resources) const;
    [[nodiscard]] bool canBoot(const Footprint& enclosingBlock, const Resources& busy) const;

    /// Lists for each midplane the blocks in which its sub-block jobs run: the midplane's own block, else its small
    /// blocks, else the smallest block that contains it. Each c-node has only one enclosing block, so the plan needn't
    /// track blocks.
    std::vector<std::vector<const Footprint*>> m_enclosingBlocks;
    int m_midplanesInLargestEnclosingBlock = 1;
};

} // namespace toroid
