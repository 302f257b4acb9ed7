// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/keywords.h"

namespace toroid {

struct Switch {
    std::string name;
    /// All nodes below the switch, at any depth.
    Bitset nodes;
    /// The child switches. Empty for a leaf switch.
    Words switches;
    /// 0 for a leaf switch.
    int level = 0;
    int linkSpeed = 1;
};

/// A position, or a size, in a torus of nodes.
struct Triple {
    int x = 0;
    int y = 0;
    int z = 0;

    [[nodiscard]] int volume() const { return x * y * z; }
    bool operator==(const Triple&) const = default;
};

/// One entry of `placements` in topology.yaml: a box size that a job may get, and the grid of corners where the box may
/// start.
struct Placement {
    Triple size;
    /// `anchor_seed` and `anchor_spacing`: the grid's first corner, and the distance between its corners.
    Triple seed;
    Triple spacing;
};

/// One block of topology/block, or one ring or torus of nodes.
struct Domain {
    std::string name;
    /// The nodes of a ring are in ring order. A torus has one entry for each cell, with x varying fastest and
    /// Bitset::none for an empty cell.
    std::vector<int> nodes;
    /// These two are set only for a torus.
    Triple size;
    std::vector<Placement> placements;

    [[nodiscard]] Bitset members() const
    {
        Bitset set;
        for (const int node : nodes) {
            if (node != Bitset::none)
                set.insert(node);
        }
        return set;
    }

    /// Returns the index in `nodes` of a position. Coordinates wrap around.
    [[nodiscard]] int cellAt(Triple at) const
    {
        return at.x % size.x + size.x * (at.y % size.y + size.y * (at.z % size.z));
    }
};

enum class TopologyKind : std::uint8_t { Flat = 0, Tree = 1, Block = 2, Ring = 3, Torus = 4 };

constexpr auto topologyKinds = std::to_array<Keyword<TopologyKind>>({
    {TopologyKind::Flat, "flat"},
    {TopologyKind::Tree, "tree"},
    {TopologyKind::Block, "block"},
    {TopologyKind::Ring, "ring"},
    {TopologyKind::Torus, "torus3d"},
});

/// One entry of topology.yaml.
struct Topology {
    std::string name;
    TopologyKind kind = TopologyKind::Flat;
    bool isDefault = false;
    std::vector<Switch> switches;
    std::vector<Domain> domains;
    /// BlockSizes of topology/block, in nodes and ascending. Neighbouring blocks combine into the larger sizes.
    std::vector<int> blockSizes;

    /// Whether the topology allows a job only certain sets of nodes. A tree merely prefers some.
    [[nodiscard]] bool isStrict() const { return kind != TopologyKind::Flat && kind != TopologyKind::Tree; }
};

} // namespace toroid
