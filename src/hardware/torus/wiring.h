// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/block.h"

namespace toroid {

/// Positions along one dimension, or the cables that leave them: bit i stands for position i.
using LineMask = std::uint64_t;

constexpr LineMask positionBit(int position)
{
    return LineMask{1} << static_cast<unsigned>(position);
}
constexpr LineMask wholeLine(int length)
{
    return positionBit(length) - 1;
}

/// The cables that a block takes on each line through it. A torus takes them all. A mesh takes those from its first
/// member to its last, beginning after the widest gap; of equal gaps, the one across the wrap-around stays open.
LineMask cablesOnLine(LineMask members, int length, Connection connection);

/// Numbers the lines of midplanes. A line goes by the number of its first cable.
class TorusLines {
public:
    explicit TorusLines(const TorusShape& shape);

    [[nodiscard]] const TorusShape& shape() const { return m_shape; }
    /// For each cable, the number of its line.
    [[nodiscard]] std::span<const int> ofCables() const { return m_ofCables; }

private:
    TorusShape m_shape;
    std::vector<int> m_ofCables;
};

/// A block is the product of one set of positions per dimension. The sets may wrap and may have gaps.
struct BlockPositions {
    PerDimension<LineMask> positions{};
    Connections connections{};

    [[nodiscard]] Bitset midplanes(const TorusShape& shape) const;
    [[nodiscard]] Bitset cables(const TorusShape& shape) const;
    [[nodiscard]] Footprint footprint(const TorusShape& shape) const;

    /// The smallest block that has all of these midplanes.
    static BlockPositions around(const Bitset& midplanes, const Connections& connections, const TorusShape& shape);
};

} // namespace toroid
