// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/block_design.h"

namespace toroid {

/// What `create` or `copy` asks for in `smap -Dc`.
struct BlockRequest {
    int midplanes = 1;
    /// Without it, any shape with that many midplanes will do.
    std::optional<Coordinate> extent;
    /// The block's first corner.
    std::optional<Coordinate> start;
    /// Without them, the block is wired as a job's would be.
    std::optional<Connections> connections;
    bool rotates = false;
    bool elongates = false;
    bool isSmall = false;
    SmallBlocks smallBlocks;
    Images images;
};

/// Parses the words after `create`. Small blocks that leave part of their midplane over are filled up.
Result<BlockRequest> parseBlockRequest(std::span<const std::string> words, const TorusConfig& torus);

/// Returns the line of a new block that shares no midplane or cable with the design's, and has no midplane that is
/// down. Only a request with a start may share them, if the layout is Overlap.
Result<BlockDesign::Line> placeBlock(const BlockRequest& request, const BlockDesign& design, const Bitset& down);

} // namespace toroid
