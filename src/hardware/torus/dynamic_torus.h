// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/torus/block_searches.h"
#include "hardware/torus/torus_hardware.h"

#include <map>

namespace toroid {

/// Places jobs on a BlueGene in DYNAMIC layout: a job reuses a suitable booted block, or else a new one is built.
class DynamicTorus final : public TorusHardware {
public:
    using TorusHardware::TorusHardware;

    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& busy) const override;
    [[nodiscard]] std::string whyItCannotFit(const Demand& demand) const override;
    [[nodiscard]] bool allowsSubBlockJobs(const Footprint& footprint) const override
    {
        return footprint.midplanes.count() == 1;
    }

    [[nodiscard]] Bitset cablesWithin(const Bitset& midplanes) const override;

    /// Returns the shapes that a job of this many midplanes may take. Shapes with the most dimensions at full length
    /// come first, then those with the fewest passthroughs.
    [[nodiscard]] std::vector<BlockShape> shapesFor(const JobRequest& request, int midplanes) const;
    /// Returns the number of midplanes in the smallest possible block that has at least `midplanes`, or nothing if
    /// there is none.
    [[nodiscard]] std::optional<int> nextBlockSize(const JobRequest& request, int midplanes) const;

protected:
    [[nodiscard]] std::vector<int> blockSizes() const override;
    [[nodiscard]] int midplanesInLargestBlockFor(const JobRequest& /*request*/, const JobSize& size) const override
    {
        return size.nodes;
    }
    [[nodiscard]] int sizeWhilePending(const JobRequest& request, int minimum, int maximum) const override;
    [[nodiscard]] std::vector<Footprint> blocksForSubBlockJobs(int midplane, const Demand& demand,
                                                               const Resources& busy) const override;

private:
    [[nodiscard]] LineMask defaultCablesOnLine(LineMask members, int dimension) const;
    [[nodiscard]] PerDimension<bool> passthroughAllowed() const;
    [[nodiscard]] std::optional<BlockShape> shapeWithConnections(const Coordinate& extent,
                                                                 const Connections& requestedConnections) const;
    [[nodiscard]] std::optional<Footprint> findSmallBlock(const Demand& demand, const FreeTorusParts& freeParts) const;
    [[nodiscard]] std::optional<Allocation> placeOnWholeMidplanes(const Demand& demand,
                                                                  const FreeTorusParts& freeParts) const;
    [[nodiscard]] const std::vector<BlockShape>& cachedShapesFor(const JobRequest& request, int midplanes) const;

    /// The number of midplanes, and the request's connections, geometry and `rotate`.
    using ShapesKey = std::tuple<int, Connections, std::optional<Coordinate>, bool>;
    mutable std::map<ShapesKey, std::vector<BlockShape>> m_shapesCache;
    mutable const decltype(m_shapesCache)::value_type* m_lastUsedCacheEntry = nullptr;
    mutable BlockSearches m_searches{config().shape, passthroughAllowed(), usesCaches()};
};

} // namespace toroid
