// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/topology.h"
#include "hardware/network/switch_tree.h"

namespace toroid {

/// Places a job under the block, ring and torus3d topologies, each of which allows only certain sets of nodes.
class DomainPlacer {
public:
    struct Request {
        Bitset candidates;
        Bitset required;
        int minNodes = 0;
        int maxNodes = 0;
        /// `--segment`, or 0.
        int segmentSize = 0;
    };

    /// All three arguments must outlive the placer.
    DomainPlacer(const Topology& topology, const Request& request, const PickNodes& pick);

    /// Calls `pick` with each allowed set of nodes, largest first, until one succeeds.
    [[nodiscard]] std::optional<Allocation> place() const;

    /// Explains why a job of this many nodes doesn't fit even when all nodes are idle.
    [[nodiscard]] static std::string whyItCannotFit(const Topology& topology, int nodes, int segmentSize);

    /// Fails if no size from `minNodes` to `maxNodes` could ever be divided into such segments.
    [[nodiscard]] static Result<> checkSegments(const Topology& topology, int minNodes, int maxNodes, int segmentSize);

private:
    [[nodiscard]] std::optional<Allocation> placeInBlocks(int count) const;
    [[nodiscard]] std::optional<Allocation> placeInSegments(int count) const;
    /// Returns the candidates of each of the smallest blocks that have at least this many nodes, or of the largest.
    [[nodiscard]] std::vector<Bitset> blocksFor(int count) const;
    /// Each of these has the candidates of one block or one stretch of a ring, in the order in which they are taken.
    [[nodiscard]] std::vector<std::vector<int>> placesForSegments() const;
    [[nodiscard]] std::optional<Allocation> placeInRing(const Domain& ring, int count) const;
    [[nodiscard]] std::optional<Allocation> placeInTorus(const Domain& torus, int count) const;
    [[nodiscard]] std::optional<Allocation> placeInBox(const Domain& torus, Triple anchor, Triple size) const;
    [[nodiscard]] std::optional<Allocation> placeOnExactNodes(const Bitset& nodes) const;
    /// Returns the union of `count` of the sets, preferring those with required nodes and then the largest.
    [[nodiscard]] Bitset unionOfBest(std::vector<Bitset> sets, std::int64_t count) const;

    const Topology& m_topology;
    const Request& m_request;
    const PickNodes& m_pick;
};

} // namespace toroid
