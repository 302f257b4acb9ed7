// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "cluster/places.h"
#include "cluster/torus.h"

#include <vector>

namespace toroid {

/// The midplanes, cables and c-nodes that a BlueGene block occupies.
struct Footprint {
    Bitset midplanes;
    Bitset cables;
    /// For a block smaller than a midplane, its c-nodes within that midplane. Empty for other blocks.
    Bitset computeNodes;
    Connections connections{Connection::Torus, Connection::Torus, Connection::Torus, Connection::Torus};

    /// Makes the footprint of an aligned range of one midplane's c-nodes, which may be all of them.
    static Footprint inside(int midplane, int first, int count);

    [[nodiscard]] bool isSmall() const { return !computeNodes.empty(); }
    [[nodiscard]] Places places() const { return {midplanes, toMachineNumbers(midplanes.next(0), computeNodes)}; }
    /// The c-nodes that the block has in each of its midplanes.
    [[nodiscard]] Bitset part() const { return isSmall() ? computeNodes : Bitset::filled(midplaneSize); }
    [[nodiscard]] bool overlaps(const Footprint& other) const;
    /// Whether the two share a cable or a c-node, and so can't be booted at the same time.
    [[nodiscard]] bool clashesWith(const Footprint& other) const
    {
        return cables.intersects(other.cables) || overlaps(other);
    }

    bool operator==(const Footprint&) const = default;
};

/// Names something that both footprints need, as in `midplane bgq0001` or `cable bgq0001:Z`.
std::string describeClash(const Footprint& one, const Footprint& other, const ClusterConfig& config);

struct Image {
    /// The image's key in bluegene.conf, such as MloaderImage.
    std::string kind;
    std::string path;

    bool operator==(const Image&) const = default;
};
using Images = std::vector<Image>;

/// Freeing a block takes no time in emulation, so there is no state for it.
enum class BlockState : std::uint8_t { Free = 0, Boot = 1, Ready = 2 };

struct Block {
    std::string name;
    Footprint footprint;
    /// Only the images that differ from the machine's defaults.
    Images images;
    BlockState state = BlockState::Free;
    bool error = false;
    std::string reason;
    /// When the current boot succeeds or fails.
    std::optional<Time> bootEnds;
    /// How many times a boot of the block has begun.
    int boots = 0;
    /// The boots that have failed since the last one that succeeded.
    int failedBoots = 0;
    /// Uses machine-wide c-node numbers. Freeing the block repairs these c-nodes.
    Bitset failedComputeNodes;

    [[nodiscard]] bool isActive() const { return state != BlockState::Free; }
    void setFree();
    /// The state as scontrol shows it, such as `Ready` or `Error(Ready)`.
    [[nodiscard]] std::string stateName() const;

    bool operator==(const Block&) const = default;
};

/// Hardware that stays broken until it is repaired.
struct Faults {
    /// The node boards of midplane m are numbered from 16 * m.
    Bitset boards;
    Bitset cables;

    bool operator==(const Faults&) const = default;
};

/// The hardware that no block can use at present. That includes the cables and c-nodes that have failed in midplanes
/// that are up.
struct Outage {
    Bitset downMidplanes;
    /// The c-nodes of blocks in error, and of node boards that have failed or are missing.
    Bitset computeNodes;
    Bitset cables;
    /// The c-nodes on which no new job starts: `computeNodes`, each failed c-node, and all of any block whose failed
    /// c-nodes reach MaxBlockInError percent. Jobs that already run on a closed c-node outside `computeNodes` may go
    /// on.
    Bitset closedComputeNodes;

    [[nodiscard]] bool affects(const Footprint& footprint) const;
};

} // namespace toroid
