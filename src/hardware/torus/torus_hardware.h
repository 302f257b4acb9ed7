// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/torus/control_system.h"
#include "hardware/torus/free_torus_parts.h"

namespace toroid {

/// What a BlueGene's layout modes have in common: how sizes are rounded, and how jobs share a block.
class TorusHardware : public Hardware {
public:
    static std::unique_ptr<TorusHardware> of(const TorusConfig& config);

    explicit TorusHardware(TorusConfig config);

    [[nodiscard]] Result<JobSize> measure(const JobRequest& request, const Bitset& nodes, const Bitset& required,
                                          const NodeUse& use) const override;
    [[nodiscard]] bool hasRoomFor(const Resources& wanted, const Resources& busy) const override
    {
        return !wanted.clashesWith(busy);
    }
    [[nodiscard]] bool nodesAreInterchangeable() const override { return false; }
    [[nodiscard]] Seconds longestOverhead(const JobRequest& request, const JobSize& size) const override;
    [[nodiscard]] const TorusHardware* torus() const override { return this; }

    [[nodiscard]] const ControlSystem& controlSystem() const { return m_controlSystem; }
    /// Every number of c-nodes that a job can be given, in rising order.
    [[nodiscard]] std::vector<int> jobSizes() const;
    /// What to keep free for a placement that lies ahead. For a sub-block whose block must first boot another image,
    /// that is all of the block.
    [[nodiscard]] Resources claimFor(const Allocation& allocation, const Demand& demand) const;
    /// Whether sub-block jobs may run in a block that has this hardware.
    [[nodiscard]] virtual bool canHost(const Footprint& footprint) const = 0;

protected:
    [[nodiscard]] const TorusConfig& config() const { return m_config; }
    [[nodiscard]] virtual std::vector<int> blockSizes() const = 0;
    /// The most midplanes of a block that the job may be given.
    [[nodiscard]] virtual int largestBlockFor(const JobRequest& request, const JobSize& size) const = 0;
    /// The size with which a job of `least` c-nodes waits, if it would take up to `most`.
    [[nodiscard]] virtual int sizeWithin(const JobRequest& request, int least, int most) const = 0;
    /// The blocks, apart from each other, that sub-block jobs on this midplane would run in.
    [[nodiscard]] virtual std::vector<Footprint> hostsOn(int midplane, const Demand& demand,
                                                         const Resources& busy) const = 0;

    /// Up to a sub-block, a small block or whole midplanes.
    [[nodiscard]] int rounded(std::int64_t computeNodes) const;
    [[nodiscard]] static std::optional<Coordinate> geometryOf(const JobRequest& request);
    [[nodiscard]] static bool hasGeometry(const JobRequest& request, const Coordinate& extent);
    /// Whether the block is booted, or being booted, as the job wants it.
    [[nodiscard]] bool isReusable(const Block& block, const JobRequest& request) const;
    [[nodiscard]] bool isReusable(const Footprint& footprint, const Demand& demand) const;
    [[nodiscard]] Allocation wholeOf(const Footprint& footprint) const;
    [[nodiscard]] std::optional<Allocation> placeSubBlock(const Demand& demand, const Resources& busy) const;

private:
    [[nodiscard]] Result<> checkRequest(const JobRequest& request) const;
    [[nodiscard]] JobSize sizeOf(int computeNodes) const;
    [[nodiscard]] Allocation partOf(const Footprint& block, int midplane, const Bitset& computeNodes) const;

    TorusConfig m_config;
    EmulatedControlSystem m_controlSystem;
};

} // namespace toroid
