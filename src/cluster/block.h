// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "cluster/places.h"
#include "cluster/torus.h"

#include <vector>

namespace toroid {

/// The hardware of a block.
struct Footprint {
    Bitset midplanes;
    Bitset cables;
    /// For a small block, its part of its one midplane.
    Bitset computeNodes;
    Connections connections{Connection::Torus, Connection::Torus, Connection::Torus, Connection::Torus};

    /// An aligned run of a midplane's c-nodes, which may be all of them.
    static Footprint inside(int midplane, int first, int count);

    [[nodiscard]] bool isSmall() const { return !computeNodes.empty(); }
    [[nodiscard]] Places places() const { return {midplanes, onMachine(midplanes.next(0), computeNodes)}; }
    /// What it has of each of its midplanes.
    [[nodiscard]] Bitset part() const { return isSmall() ? computeNodes : Bitset::filled(midplaneSize); }
    [[nodiscard]] bool overlaps(const Footprint& other) const;
    /// Whether the two can't be booted together.
    [[nodiscard]] bool clashesWith(const Footprint& other) const
    {
        return cables.intersects(other.cables) || overlaps(other);
    }

    bool operator==(const Footprint&) const = default;
};

/// What two footprints share: `midplane bgq0001`, or `cable bgq0001:Z`.
std::string describeClash(const Footprint& one, const Footprint& other, const ClusterConfig& config);

struct Image {
    /// Its key in bluegene.conf, such as MloaderImage.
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
    /// Those that aren't the machine's defaults.
    Images images;
    BlockState state = BlockState::Free;
    bool error = false;
    std::string reason;
    /// When the boot that is under way will have succeeded or failed.
    std::optional<Time> bootEnds;
    int boots = 0;
    /// In a row.
    int failedBoots = 0;
    /// By the machine's numbers. Freeing the block brings them back.
    Bitset failedComputeNodes;

    [[nodiscard]] bool isActive() const { return state != BlockState::Free; }
    void unboot();
    /// `Ready`, or `Error(Ready)`.
    [[nodiscard]] std::string stateName() const;

    bool operator==(const Block&) const = default;
};

/// Hardware that stays broken until it is repaired.
struct Faults {
    /// Midplane m has those from 16 m on.
    Bitset boards;
    Bitset cables;

    bool operator==(const Faults&) const = default;
};

/// What blocks can't be made of at present, and so keeps jobs out although the midplanes may be up.
struct Outage {
    Bitset downMidplanes;
    /// Those of blocks in error, and of boards that have failed or are missing.
    Bitset computeNodes;
    Bitset cables;
    /// These and more: failed c-nodes, and blocks with too many of them, keep running but take no new jobs.
    Bitset closedComputeNodes;

    [[nodiscard]] bool spoils(const Footprint& footprint) const;
};

} // namespace toroid
