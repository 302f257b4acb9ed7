// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/topology.h"
#include "cluster/torus.h"

#include <QRectF>

#include <optional>
#include <vector>

namespace toroid {

// The indexes of a Coordinate.
inline constexpr int dimensionA = 0;
inline constexpr int dimensionX = 1;
inline constexpr int dimensionY = 2;
inline constexpr int dimensionZ = 3;

/// The cells of a torus picture. On a BlueGene a cell is a midplane, and both have the same number. On a torus from
/// topology.yaml a cell holds an ordinary node, or nothing. Code that serves both kinds may call any cell a midplane.
struct TorusGrid {
    TorusShape shape;
    /// The torus from topology.yaml, or nothing on a BlueGene.
    std::optional<Domain> nodeTorus;

    /// Returns Bitset::none for an empty cell.
    [[nodiscard]] int nodeAt(int cell) const;
    [[nodiscard]] Bitset cellsOf(const Bitset& nodes) const;
    [[nodiscard]] Bitset nodesIn(const Bitset& cells) const;
    /// Returns the links between neighbours among these cells, numbered as TorusShape numbers cables.
    [[nodiscard]] Bitset linksBetween(const Bitset& cells) const;
};

/// The cells at one position of one dimension.
struct TorusSlice {
    int dimension = 0;
    int position = 0;

    [[nodiscard]] bool contains(const Coordinate& coordinate) const { return coordinate[dimension] == position; }
    bool operator==(const TorusSlice&) const = default;
};

inline constexpr QRectF wholeFace(0, 0, 1, 1);

/// A box of cells in one lattice that doesn't wrap around, or a part of one midplane.
struct TorusBox {
    Coordinate low{};
    Coordinate extent{1, 1, 1, 1};
    /// The part of the midplane's Y-Z face, in fractions of the face and measured from its top left corner.
    QRectF part = wholeFace;

    [[nodiscard]] bool isPart() const { return part != wholeFace; }
    bool operator==(const TorusBox&) const = default;
};

/// Returns the cells of a box, which may wrap around.
Bitset cellsOfBox(const Coordinate& low, const Coordinate& extent, const TorusShape& shape);
/// Covers the cells with boxes that don't overlap. A block gives one box for each lattice and each side of a
/// wrap-around.
std::vector<TorusBox> boxesOf(Bitset cells, const TorusShape& shape);
/// Covers some c-nodes of a midplane with parts of its face, largest first. A small block gives one part.
std::vector<QRectF> partsOf(const Bitset& computeNodes);

} // namespace toroid
