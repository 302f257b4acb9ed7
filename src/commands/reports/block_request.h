// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/block_design.h"

namespace toroid {

/// What `create` or `copy` asks for in `smap -Dc`.
struct BlockRequest {
    int midplanes = 1;
    /// The block's length in midplanes along each dimension. If unset, any shape of `midplanes` midplanes will do.
    std::optional<Coordinate> extent;
    /// The block's first corner.
    std::optional<Coordinate> start;
    /// If no connections are given, the block is wired as a job's would be.
    std::optional<Connections> connections;
    /// Whether the extent's lengths may be used in any order of dimensions.
    bool rotates = false;
    /// Whether any other extent with as many midplanes may be used.
    bool elongates = false;
    bool isSmall = false;
    SmallBlocks smallBlocks;
    Images images;
};

/// Parses the words after `create`. If the small blocks leave part of their midplane unused, more are added to fill it.
Result<BlockRequest> parseBlockRequest(std::span<const std::string> words, const TorusConfig& torus);

/// Returns the bluegene.conf line of a new block that avoids the `down` midplanes. The block shares no midplane or
/// cable with the design's blocks, unless the request has `Start=` and the design has LayoutMode=OVERLAP.
Result<BlockDesign::Line> placeBlock(const BlockRequest& request, const BlockDesign& design, const Bitset& down);

} // namespace toroid
