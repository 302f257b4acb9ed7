// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/torus/control_system.h"
#include "hardware/torus/free_torus_parts.h"

namespace toroid {

/// What a BlueGene's layout modes have in common: how sizes are rounded, and how jobs share a block. A block in which
/// sub-block jobs run is called their enclosing block.
class TorusHardware : public Hardware {
public:
    static std::unique_ptr<TorusHardware> of(const TorusConfig& config);

    explicit TorusHardware(TorusConfig config);

    [[nodiscard]] Result<JobSize> measure(const JobRequest& request, const Bitset& nodes, const Bitset& required,
                                          const NodeSharingRules& use) const override;
    [[nodiscard]] bool hasRoomFor(const Resources& wanted, const Resources& busy) const override
    {
        return !wanted.clashesWith(busy);
    }
    [[nodiscard]] std::optional<int> maxSharedCpus(const Demand& demand) const override;
    /// Does nothing: a future start on a torus is always planned on specific midplanes, never as a count of nodes.
    void limitGrowth(Demand& /*demand*/, int /*nodeCount*/) const override {}
    [[nodiscard]] Resources resourcesToKeepFree(Allocation&& allocation, const Demand& demand) const override;
    /// Starting one job may boot a block that sub-block jobs can join.
    [[nodiscard]] bool startCanMakeRoom() const override { return m_config.hasSubBlocks(); }
    [[nodiscard]] bool usesHeuristics() const override { return false; }
    [[nodiscard]] Seconds longestOverhead(const JobRequest& request, const JobSize& size) const override;
    [[nodiscard]] const TorusHardware* torus() const override { return this; }

    [[nodiscard]] const ControlSystem& controlSystem() const { return m_controlSystem; }
    /// Returns every number of c-nodes that a job can be given, in ascending order.
    [[nodiscard]] std::vector<int> jobSizes() const;
    /// Returns whether sub-block jobs may run in a block with this footprint.
    [[nodiscard]] virtual bool allowsSubBlockJobs(const Footprint& footprint) const = 0;
    /// Returns the cables that must stay free so that these midplanes can be made into blocks.
    [[nodiscard]] virtual Bitset cablesWithin(const Bitset& midplanes) const = 0;
    /// Returns whether the enclosing block, while booted, keeps another block within these midplanes from booting.
    [[nodiscard]] virtual bool displacesBlockWithin(const Footprint& /*enclosingBlock*/,
                                                    const Bitset& /*midplanes*/) const
    {
        return false;
    }

protected:
    [[nodiscard]] const TorusConfig& config() const { return m_config; }
    /// Returns the possible sizes of a block in c-nodes, in ascending order.
    [[nodiscard]] virtual std::vector<int> blockSizes() const = 0;
    /// Returns the number of midplanes in the largest block that the job could be given.
    [[nodiscard]] virtual int midplanesInLargestBlockFor(const JobRequest& request, const JobSize& size) const = 0;
    /// Returns the size in c-nodes that a pending job shows if it accepts from `minimum` to `maximum` c-nodes.
    [[nodiscard]] virtual int sizeWhilePending(const JobRequest& request, int minimum, int maximum) const = 0;
    /// Returns the blocks in which sub-block jobs on this midplane would run. They don't overlap.
    [[nodiscard]] virtual std::vector<Footprint> blocksForSubBlockJobs(int midplane, const Demand& demand,
                                                                       const Resources& busy) const = 0;

    /// Rounds a size up to a sub-block, a small block or whole midplanes.
    [[nodiscard]] int roundedSize(std::int64_t computeNodes) const;
    [[nodiscard]] static std::optional<Coordinate> geometryOf(const JobRequest& request);
    [[nodiscard]] static bool matchesGeometry(const JobRequest& request, const Coordinate& extent);
    /// Returns whether the block is booted, or booting, with the images that the job wants.
    [[nodiscard]] bool isReusable(const Block& block, const JobRequest& request) const;
    [[nodiscard]] bool isReusable(const Footprint& footprint, const Demand& demand) const;
    [[nodiscard]] Allocation allocateBlock(const Footprint& footprint) const;
    [[nodiscard]] std::optional<Allocation> placeSubBlock(const Demand& demand, const Resources& busy) const;

private:
    [[nodiscard]] Result<> checkRequest(const JobRequest& request) const;
    [[nodiscard]] JobSize sizeOf(int computeNodes) const;
    [[nodiscard]] Allocation allocatePartOfMidplane(const Footprint& block, int midplane,
                                                    const Bitset& computeNodes) const;

    TorusConfig m_config;
    ControlSystem m_controlSystem;
};

} // namespace toroid
