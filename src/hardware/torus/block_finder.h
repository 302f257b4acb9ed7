// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/torus/wiring.h"

#include <optional>
#include <span>
#include <vector>

namespace toroid {

struct BlockShape {
    Coordinate extent{};
    Connections connections{};

    bool operator==(const BlockShape&) const = default;
};

/// Searches a torus's free midplanes and cables for a block, without listing the blocks that the machine allows.
///
/// It fixes one dimension at a time. Choosing positions in A folds the 4-D grid into a 3-D one, whose cells are free
/// only where they were free at every chosen position; then X, Y and Z follow. A choice is dropped as soon as too
/// few free cells remain. Consecutive positions are tried before sets with gaps.
class BlockFinder {
public:
    /// The number of position sets with gaps grows exponentially with a line's length, so a search tries only this
    /// many.
    static constexpr int maxGappedTries = 100'000;

    BlockFinder(const TorusLines& lines, const Bitset& freeMidplanes, Bitset busyCables);

    /// `passthroughAllowed` says in which dimensions the block may skip midplanes, so that its positions aren't
    /// consecutive.
    std::optional<BlockPositions> find(const BlockShape& shape, const Bitset& requiredMidplanes,
                                       const PerDimension<bool>& passthroughAllowed);

private:
    /// A Cell has one bit for the midplane and one for each cable that leaves it. A set bit means free.
    using Cell = std::uint8_t;
    using Grid = std::span<const Cell>;

    /// Sequoia, the largest BlueGene/Q, had this many midplanes. Only larger machines allocate on the heap.
    static constexpr std::size_t maxInlineMidplanes = 192;
    using Cells = absl::InlinedVector<Cell, maxInlineMidplanes>;

    struct FreeMidplane {
        int number = 0;
        /// A dimension's bit is set if the midplane's line in that dimension has a busy cable.
        Cell linesWithBusyCable = 0;
    };

    bool fillStartGrid();
    bool search(int dimension, Grid grid);
    bool searchWithGaps(int dimension, Grid grid, LineMask chosenPositions, LineMask candidatePositions);
    bool tryPositions(int dimension, Grid grid, LineMask positions);
    bool fold(int dimension, Grid grid, LineMask positions, LineMask cables);

    TorusShape m_machine;
    absl::InlinedVector<FreeMidplane, 64> m_freeMidplanes;
    Bitset m_busyCables;
    Cells m_startGrid;
    /// For each dimension, the grid that is left once the positions in it and in the earlier dimensions are chosen.
    PerDimension<Cells> m_folded;

    BlockShape m_shape;
    PerDimension<LineMask> m_requiredPositions{};
    PerDimension<bool> m_passthroughAllowed{};
    PerDimension<LineMask> m_chosenPositions{};
    int m_gappedTriesLeft = 0;
};

} // namespace toroid
