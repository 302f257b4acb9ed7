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
    /// The image's path may be `*`, which allows any image.
    Image image;
    /// The groups that may use the image. An empty list allows everyone.
    Words groups;
};

struct BlockDefinition {
    Footprint footprint;
    Images images;
    /// Set for the full-system block, which exists without a line in bluegene.conf.
    bool isImplicit = false;

    bool operator==(const BlockDefinition&) const = default;
};

/// The settings in toroid.conf for the emulated control system.
struct ControlSystemConfig {
    /// The time to boot one midplane.
    Seconds bootTime{};
    Seconds prologTime{};
    Seconds epilogTime{};
    int bootFailurePercent = 0;
    /// ReuseBlocks: whether a job may start in an idle booted block without another boot.
    bool reusesBlocks = true;
    /// MissingNodeBoards, numbered as in Faults::boards.
    Bitset missingBoards;
};

/// The settings of bluegene.conf, and the machine's shape as derived from the midplanes' names.
struct TorusConfig {
    TorusShape shape;
    /// 3 for BlueGene/L and /P, which are one midplane long in A.
    int dimensions = torusDimensions;
    int coresPerComputeNode = 16;
    int computeNodesPerMidplane = midplaneSize;
    int computeNodesPerBoard = boardSize;
    /// Must be a power of two.
    int ioNodesPerMidplane = 1;
    Connections defaultConnections{Connection::Torus, Connection::Torus, Connection::Torus, Connection::Torus};
    PerDimension<bool> denyPassthrough{};
    LayoutMode layout = LayoutMode::Dynamic;
    bool allowsSubBlocks = false;
    /// SubMidplaneSystem: the machine has only the blocks that bluegene.conf lists, and no full-system block.
    bool isSubMidplaneSystem = false;
    /// MaxBlockInError: the percentage of failed c-nodes at which a block takes no new jobs.
    int maxFailedPercent = 0;
    /// RebootQOSList: jobs with these QOS are requeued, so that a block that has reached `maxFailedPercent` can be
    /// freed.
    Words rebootQos;
    Images defaultImages;
    std::vector<AlternativeImage> alternativeImages;
    /// The blocks that bluegene.conf defines. Empty with LayoutMode=DYNAMIC.
    std::vector<BlockDefinition> blocks;
    /// BridgeAPILogFile and BridgeAPIVerbose: the log of the calls to the control system.
    std::string bridgeLogFile;
    int bridgeLogLevel = 0;
    ControlSystemConfig controlSystem;

    /// Whether small blocks are possible. Toroid knows a midplane's structure only if it has the usual 512 c-nodes.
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

    /// Converts connection types as a user typed them. On a three-dimensional machine, the typed list begins at X.
    [[nodiscard]] Connections fromUserOrder(const Connections& userConnections) const
    {
        return dimensions == torusDimensions
                   ? userConnections
                   : Connections{userConnections[0], userConnections[0], userConnections[1], userConnections[2]};
    }
    /// These two omit the A dimension, such as the leading `T,` or `1x`, on a machine that has none.
    [[nodiscard]] std::string textOf(const Connections& connections) const
    {
        return formatConnections(connections).substr(dimensions == torusDimensions ? 0 : 2);
    }
    [[nodiscard]] std::string textOf(const Coordinate& extent) const
    {
        return formatGeometry(extent).substr(dimensions == torusDimensions ? 0 : 2);
    }

    /// Returns the images that a block boots with when a job requests `requestedImages`, without those that are the
    /// machine's defaults.
    [[nodiscard]] Images imagesFor(const Images& requestedImages, const Footprint& footprint) const;
    /// Returns a block's own images, plus the default image of each other kind.
    [[nodiscard]] Images withDefaults(const Images& images) const;
};

} // namespace toroid
