// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"
#include "hardware/torus/block_finder.h"

namespace toroid {

/// A BlueGene/Q in DYNAMIC layout: each job gets a block of whole midplanes built for it, and the block's cables.
class DynamicTorus final : public Hardware {
public:
    explicit DynamicTorus(TorusConfig config)
        : m_config(std::move(config))
    {
    }

    [[nodiscard]] Result<JobSize> measure(const JobRequest& request, const Bitset& nodes, const Bitset& required,
                                          const NodeUse& use) const override;
    [[nodiscard]] bool hasRoomFor(const Resources& wanted, const Resources& busy) const override
    {
        return !wanted.clashesWith(busy);
    }
    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& busy) const override;
    [[nodiscard]] std::string explainMisfit(const Demand& demand) const override;
    [[nodiscard]] bool nodesAreInterchangeable() const override { return false; }

    /// The shapes that a job of so many midplanes may take, best first: those with the most dimensions at full
    /// length, then those with the fewest passthroughs.
    [[nodiscard]] std::vector<BlockShape> shapesFor(const JobRequest& request, int midplanes) const;

    /// The first number of midplanes, from this one up to the whole machine, that some block has.
    [[nodiscard]] std::optional<int> nextBlockSize(const JobRequest& request, int midplanes) const;

private:
    [[nodiscard]] std::optional<BlockShape> wired(const Coordinate& extent, const Connections& asked) const;
    [[nodiscard]] int midplanesFor(std::int64_t computeNodes) const;

    TorusConfig m_config;
};

} // namespace toroid
