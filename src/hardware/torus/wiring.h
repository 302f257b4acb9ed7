// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/block.h"

namespace toroid {

/// A LineMask is a set of positions along one dimension, or of the cables that leave them. Bit i stands for position i.
using LineMask = std::uint64_t;

constexpr LineMask positionBit(int position)
{
    return LineMask{1} << static_cast<unsigned>(position);
}
constexpr LineMask wholeLine(int length)
{
    return positionBit(length) - 1;
}

/// Returns the cables that a block with midplanes at the positions `members` takes on each line through it. A torus
/// takes them all. A mesh takes all but those in the widest gap between its members. Of equal gaps, the one across the
/// wrap-around is left free.
LineMask cablesOnLine(LineMask members, int length, Connection connection);

/// Numbers the lines of midplanes. A line has the index of the cable that leaves its position 0.
class TorusLines {
public:
    explicit TorusLines(const TorusShape& shape);

    [[nodiscard]] const TorusShape& shape() const { return m_shape; }
    /// Returns the line number of each cable.
    [[nodiscard]] std::span<const int> lineOfCables() const { return m_lineOfCables; }

private:
    TorusShape m_shape;
    std::vector<int> m_lineOfCables;
};

/// A block is the product of one set of positions per dimension. The sets may wrap and may have gaps.
struct BlockPositions {
    PerDimension<LineMask> positions{};
    Connections connections{};

    [[nodiscard]] Bitset midplanes(const TorusShape& shape) const;
    [[nodiscard]] Bitset cables(const TorusShape& shape) const;
    [[nodiscard]] Footprint footprint(const TorusShape& shape) const;

    /// Returns the smallest block that contains all of these midplanes.
    static BlockPositions around(const Bitset& midplanes, const Connections& connections, const TorusShape& shape);
};

} // namespace toroid
