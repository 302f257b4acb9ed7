// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "cluster/block.h"

#include <algorithm>

namespace toroid {

enum class LayoutMode : std::uint8_t { Dynamic = 0, Static = 1, Overlap = 2 };

constexpr auto layoutModes = std::to_array<Keyword<LayoutMode>>({
    {LayoutMode::Static, "STATIC"},
    {LayoutMode::Overlap, "OVERLAP"},
    {LayoutMode::Dynamic, "DYNAMIC"},
});

struct AlternativeImage {
    /// Its path may be `*`, for any.
    Image image;
    /// Empty for all.
    Words groups;
};

struct BlockDefinition {
    Footprint footprint;
    Images images;
    /// The full-system block, which no line of the file defines.
    bool isImplicit = false;

    bool operator==(const BlockDefinition&) const = default;
};

/// What toroid.conf says of the control system.
struct ControlSystemConfig {
    /// For one midplane.
    Seconds bootTime{};
    Seconds prologTime{};
    Seconds epilogTime{};
    int bootFailurePercent = 0;
    bool reusesBlocks = true;
    Bitset missingBoards;
};

/// bluegene.conf, and the shape that the midplanes' names give.
struct TorusConfig {
    TorusShape shape;
    /// 3 for BlueGene/L and /P, which are one midplane long in A.
    int dimensions = torusDimensions;
    int coresPerComputeNode = 16;
    int computeNodesPerMidplane = midplaneSize;
    int computeNodesPerBoard = boardSize;
    /// A power of two.
    int ioNodesPerMidplane = 1;
    Connections defaultConnections{Connection::Torus, Connection::Torus, Connection::Torus, Connection::Torus};
    PerDimension<bool> denyPassthrough{};
    LayoutMode layout = LayoutMode::Dynamic;
    bool allowsSubBlocks = false;
    bool isSubMidplaneSystem = false;
    /// MaxBlockInError, in percent.
    int mostFailedPercent = 0;
    Words rebootQos;
    Images defaultImages;
    std::vector<AlternativeImage> alternativeImages;
    /// Empty with DYNAMIC.
    std::vector<BlockDefinition> blocks;
    std::string bridgeLogFile;
    int bridgeLogLevel = 0;
    ControlSystemConfig control;

    /// The inside of a midplane is known only for the usual size.
    [[nodiscard]] bool dividesMidplanes() const { return computeNodesPerMidplane == midplaneSize; }
    [[nodiscard]] bool hasSubBlocks() const { return allowsSubBlocks && dividesMidplanes(); }
    [[nodiscard]] int smallestBlock() const
    {
        return dividesMidplanes() ? std::max(boardSize, midplaneSize / ioNodesPerMidplane) : computeNodesPerMidplane;
    }
    [[nodiscard]] int sizeOf(const Footprint& footprint) const
    {
        return footprint.isSmall() ? footprint.computeNodes.count()
                                   : footprint.midplanes.count() * computeNodesPerMidplane;
    }

    /// With three dimensions, a list of connection types begins at X.
    [[nodiscard]] Connections fromTyped(const Connections& typed) const
    {
        return dimensions == torusDimensions ? typed : Connections{typed[0], typed[0], typed[1], typed[2]};
    }
    /// These two leave out A where the machine has none.
    [[nodiscard]] std::string textOf(const Connections& connections) const
    {
        return formatConnections(connections).substr(dimensions == torusDimensions ? 0 : 2);
    }
    [[nodiscard]] std::string textOf(const Coordinate& extent) const
    {
        return formatGeometry(extent).substr(dimensions == torusDimensions ? 0 : 2);
    }

    /// What a block is booted with for a job that asks for these, less the machine's defaults.
    [[nodiscard]] Images imagesFor(const Images& asked, const Footprint& footprint) const;
    /// A block's own images, and the defaults for the other kinds.
    [[nodiscard]] Images withDefaults(const Images& images) const;
};

} // namespace toroid
