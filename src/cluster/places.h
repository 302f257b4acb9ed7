// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"
#include "cluster/midplane.h"

#include <string>

namespace toroid {

struct ClusterConfig;

/// A set of nodes. On a BlueGene, it may include only some c-nodes of a midplane.
struct Places {
    Bitset nodes;
    /// The machine-wide numbers of the c-nodes in the midplanes that are only partly included.
    Bitset computeNodes;

    static Places ofComputeNodes(const Bitset& computeNodes);

    [[nodiscard]] Bitset wholeNodes() const
    {
        return computeNodes.empty() ? nodes : nodes - midplanesTouchedBy(computeNodes);
    }
    [[nodiscard]] Bitset allComputeNodes() const { return computeNodesOf(wholeNodes()) | computeNodes; }
    /// Counts compute nodes.
    [[nodiscard]] int size(const ClusterConfig& config) const;
    [[nodiscard]] bool intersects(const Places& other) const
    {
        return nodes.intersects(other.nodes) && !(*this & other).nodes.empty();
    }

    friend Places operator&(const Places& left, const Places& right);
    friend Places operator|(const Places& left, const Places& right);
    friend Places operator-(const Places& left, const Places& right);
    bool operator==(const Places&) const = default;
};

/// Parses a host list in which a midplane may be followed by boxes of c-nodes, as in `bgq0123[00000x11111]`. On a
/// three-dimensional machine it is followed by I/O nodes instead, as in `bg012[0-15]`.
Result<Places> parsePlaces(std::string_view list, const ClusterConfig& config);
std::string formatPlaces(const Places& places, const ClusterConfig& config);

/// Parses numbered parts of midplanes, such as node boards or I/O nodes, as in `bgq0000[4-7],bgq0001[0]`, and returns
/// their c-nodes. A midplane has `partsPerMidplane` such parts, and errors call them `partNoun`.
Result<Bitset> parseMidplaneParts(std::string_view list, int partsPerMidplane, std::string_view partNoun,
                                  const ClusterConfig& config);
std::string formatMidplaneParts(const Bitset& computeNodes, int partsPerMidplane, const ClusterConfig& config);

/// Parses a list of cables. `bgq0001:Z` is the cable from that midplane to its next neighbour in Z.
Result<Bitset> parseCables(std::string_view list, const ClusterConfig& config);
std::string formatCables(const Bitset& cables, const ClusterConfig& config);

} // namespace toroid
